import { mount } from "svelte";
import "../shared/base.css";
import "../plan/plan.css";
import { ignoreRepeatedClicks } from "../shared/double-click";
import Full from "./Full.svelte";
import { typingGuard } from "./typing-guard.svelte";

ignoreRepeatedClicks();
typingGuard.install();
mount(Full, { target: document.body });
