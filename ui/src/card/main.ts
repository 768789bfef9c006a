import { mount } from "svelte";
import "../shared/base.css";
import "../compact/panels.css";
import "../plan/plan.css";
import { ignoreRepeatedClicks } from "../shared/double-click";
import Card from "./Card.svelte";

ignoreRepeatedClicks();
mount(Card, { target: document.body });
