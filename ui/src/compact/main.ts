import { mount } from "svelte";
import "../shared/base.css";
import "./panels.css";
import Compact from "./Compact.svelte";

mount(Compact, { target: document.body });
