import { mount } from "svelte";
import "../shared/base.css";
import "./panels.css";
import { ignoreRepeatedClicks } from "../shared/double-click";
import Compact from "./Compact.svelte";

ignoreRepeatedClicks();
mount(Compact, { target: document.body });
