// What a desktop offers on its session bus: notifications, a panel for tray icons, and a theme.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Message, sessionBus, Variant } from "@jellybrick/dbus-next";
import { eventually } from "./sandbox.js";

const PROPERTIES = "org.freedesktop.DBus.Properties";

/** Owns `name` on the desktop's private bus. `methods` answer with `[signature, ...values]`. */
async function serve(desktop, name, methods) {
  const bus = sessionBus({ busAddress: desktop.env.DBUS_SESSION_BUS_ADDRESS });
  desktop.defer(() => bus.disconnect());
  bus.addMethodHandler((call) => {
    const [signature, ...values] = methods[call.member]?.(call) ?? [];
    if (signature !== undefined) bus.send(Message.newMethodReturn(call, signature, values));
    return signature !== undefined;
  });
  await bus.requestName(name);
  return bus;
}

/** Resolves to a list that grows by `{ title, body }` with each notification. */
export async function notifications(desktop) {
  const received = [];
  await serve(desktop, "org.freedesktop.Notifications", {
    Notify: ({ body: [, , , title, body] }) => ["u", received.push({ title, body })],
  });
  return received;
}

/** Starts with a light theme, and resolves to a function that switches to dark or back. */
export async function systemTheme(desktop) {
  let scheme = new Variant("u", 2);
  const bus = await serve(desktop, "org.freedesktop.portal.Desktop", {
    Read: ({ body }) => (body[1] === "color-scheme" ? ["v", new Variant("v", scheme)] : undefined),
  });
  return (dark) => {
    scheme = new Variant("u", dark ? 1 : 2);
    const setting = ["org.freedesktop.appearance", "color-scheme", scheme];
    const path = "/org/freedesktop/portal/desktop";
    bus.send(Message.newSignal(path, "org.freedesktop.portal.Settings", "SettingChanged", "ssv", setting));
  };
}

/** The side of the StatusNotifierItem protocol that shows an icon and its menu. */
export class Panel {
  #bus;
  #item;

  static async start(desktop) {
    const panel = new Panel();
    panel.#bus = await serve(desktop, "org.kde.StatusNotifierWatcher", {
      GetAll: () => ["a{sv}", { IsStatusNotifierHostRegistered: new Variant("b", true) }],
      RegisterStatusNotifierItem: ({ sender, body: [path] }) => {
        panel.#item = { destination: sender, path };
        return [""];
      },
    });
    return panel;
  }

  /** The PNG that the icon shows now. */
  async icon() {
    const { IconThemePath, IconName } = await this.#properties();
    return readFileSync(join(IconThemePath.value, `${IconName.value}.png`));
  }

  /** Every entry of the menu and its submenus, as `{ id, label, checked }`. */
  async menu() {
    const flatten = ([id, properties, children]) => [
      { id, label: properties.label?.value, checked: properties["toggle-state"]?.value === 1 },
      ...children.flatMap((child) => flatten(child.value)),
    ];
    const [, root] = await this.#callMenu("GetLayout", "iias", [0, -1, []]);
    return flatten(root).slice(1);
  }

  async choose(label) {
    const id = await eventually(async () => (await this.menu()).find((entry) => entry.label === label).id);
    await this.#callMenu("Event", "isvu", [id, "clicked", new Variant("i", 0), 0]);
  }

  async #properties() {
    const { destination, path } = this.#item;
    const call = { interface: PROPERTIES, member: "GetAll", signature: "s", body: ["org.kde.StatusNotifierItem"] };
    return (await this.#bus.call(new Message({ destination, path, ...call }))).body[0];
  }

  async #callMenu(member, signature, body) {
    const target = { destination: this.#item.destination, path: (await this.#properties()).Menu.value };
    const call = new Message({ ...target, interface: "com.canonical.dbusmenu", member, signature, body });
    return (await this.#bus.call(call)).body;
  }
}
