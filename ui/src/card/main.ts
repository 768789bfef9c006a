import { mount } from "svelte";
import "../shared/base.css";
import "../compact/panels.css";
import "../plan/plan.css";
import Card from "./Card.svelte";

mount(Card, { target: document.body });
