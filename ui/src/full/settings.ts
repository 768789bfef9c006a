import type { Settings } from "../types";

/** Every dotted key of `config.toml`. */
export type Key = {
  [Name in keyof Settings]: Settings[Name] extends string ? Name : `${Name}.${keyof Settings[Name] & string}`;
}[keyof Settings];

type Group = "Appearance" | "Compact window" | "Notifications" | "Shortcuts" | "Keep going" | "In Pi";

/** Each setting's group, label and unit. Its value's type chooses its control. */
export const settings: Record<Key, [Group, string, string?]> = {
  theme: ["Appearance", "Theme"],
  tray_theme: ["Appearance", "Panel behind the tray icon"],
  "window.open_automatically": ["Compact window", "Open by itself for a new plan"],
  "window.width": ["Compact window", "Width", "pixels"],
  "window.max_rows": ["Compact window", "Most rows"],
  "window.hide_delay_seconds": ["Compact window", "Show a finished plan for", "seconds"],
  "notifications.waiting": ["Notifications", "When an agent needs you or is blocked"],
  "notifications.finished": ["Notifications", "When a plan finishes"],
  "notifications.grace_seconds": ["Notifications", "Wait before notifying", "seconds"],
  "shortcuts.toggle_window": ["Shortcuts", "Show or hide the window"],
  "shortcuts.clear_finished": ["Shortcuts", "Clear finished plans"],
  "keep_going.enabled": ["Keep going", "Nudge agents that stop with work left"],
  "keep_going.countdown_seconds": ["Keep going", "Countdown", "seconds"],
  "keep_going.cooldown_seconds": ["Keep going", "Pause between nudges", "seconds"],
  "keep_going.backoff_factor": ["Keep going", "Lengthen the pause without progress", "factor"],
  "keep_going.after_interrupt_seconds": ["Keep going", "Quiet after an interrupt", "seconds"],
  "keep_going.max_without_progress": ["Keep going", "Most nudges without progress"],
  "keep_going.max_per_prompt": ["Keep going", "Most nudges for one prompt"],
  "keep_going.skip_agents": ["Keep going", "Agents never nudged"],
  "keep_going.stop_text": ["Keep going", "Text that stops nudging"],
  "pi.width": ["In Pi", "List width", "columns"],
  "pi.min_terminal_width": ["In Pi", "Hide in terminals under", "columns"],
  "pi.height": ["In Pi", "List height", "lines"],
  "pi.hide_delay_seconds": ["In Pi", "Show a finished list for", "seconds"],
  "pi.toggle_shortcut": ["In Pi", "Show or hide the list"],
  "pi.clear_shortcut": ["In Pi", "Clear a finished list"],
};

export const keys = Object.keys(settings) as Key[];
export const groups = [...new Set(keys.map((key) => settings[key][0]))];

export const valueOf = (all: Settings, key: Key): unknown =>
  key.split(".").reduce<unknown>((table, name) => (table as Record<string, unknown>)[name], all);
