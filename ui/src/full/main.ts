import { mount } from "svelte";
import "../shared/base.css";
import "../plan/plan.css";
import Full from "./Full.svelte";

mount(Full, { target: document.body });
