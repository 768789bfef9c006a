//! Global shortcuts on X11. The Tauri plugin looks for key presses twenty times a second, which alone
//! takes a tenth of a percent of a core; this sleeps until one comes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Context;
use gtk::gdk::keys::Key;
use tauri::AppHandle;
use tauri_plugin_global_shortcut::{Code, Modifiers, Shortcut};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, Grab, GrabMode, Keycode, ModMask, Window};
use x11rb::rust_connection::RustConnection;

const MODIFIERS: [(Modifiers, ModMask); 4] = [
    (Modifiers::SHIFT, ModMask::SHIFT),
    (Modifiers::CONTROL, ModMask::CONTROL),
    (Modifiers::ALT, ModMask::M1),
    (Modifiers::SUPER, ModMask::M4),
];
/// Caps Lock and Num Lock count as modifiers, so each of their states needs a grab of its own.
const LOCKS: [u16; 4] = [0, 0x02, 0x10, 0x12];

type Actions = HashMap<(Keycode, u16), fn(&AppHandle)>;

pub struct Keys {
    x11: Arc<RustConnection>,
    root: Window,
    actions: Arc<Mutex<Actions>>,
}

impl Keys {
    pub fn new(app: &AppHandle) -> Option<Self> {
        let (x11, screen) = super::can_place_windows().then(|| x11rb::connect(None))?.ok()?;
        let keys = Self { root: x11.setup().roots[screen].root, x11: x11.into(), actions: Arc::default() };
        let (app, x11, actions) = (app.clone(), keys.x11.clone(), keys.actions.clone());
        std::thread::spawn(move || {
            let mut released = None;
            while let Ok(event) = x11.wait_for_event() {
                match event {
                    Event::KeyRelease(key) => released = Some((key.detail, key.time)),
                    // A held key repeats as a release and a press at the same instant.
                    Event::KeyPress(key) if released != Some((key.detail, key.time)) => {
                        let action = actions.lock().unwrap().get(&(key.detail, key.state.into())).copied();
                        action.inspect(|action| action(&app));
                    }
                    _ => {}
                }
            }
        });
        Some(keys)
    }

    pub fn grab(&self, shortcut: Shortcut, action: fn(&AppHandle)) -> anyhow::Result<()> {
        let key = self.keycode(shortcut.key)?;
        let held = MODIFIERS.iter().filter(|(modifier, _)| shortcut.mods.contains(*modifier));
        let held = held.fold(0, |held, (_, mask)| held | u16::from(*mask));
        for state in LOCKS.map(|locks| held | locks) {
            self.x11
                .grab_key(false, self.root, state.into(), key, GrabMode::ASYNC, GrabMode::ASYNC)?
                .check()?;
            self.actions.lock().unwrap().insert((key, state), action);
        }
        Ok(())
    }

    pub fn release_all(&self) -> anyhow::Result<()> {
        self.actions.lock().unwrap().clear();
        Ok(self.x11.ungrab_key(Grab::ANY, self.root, ModMask::ANY)?.check()?)
    }

    fn keycode(&self, code: Code) -> anyhow::Result<Keycode> {
        let (first, last) = (self.x11.setup().min_keycode, self.x11.setup().max_keycode);
        let layout = self.x11.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let keys = (first..=last).zip(layout.keysyms.chunks(layout.keysyms_per_keycode.into()));
        let symbol = keysym(code).context("X11 has no such key")?;
        // By the symbol's level first, so that a key that has it unshifted wins.
        let places =
            keys.filter_map(|(key, symbols)| Some((symbols.iter().position(|s| *s == symbol)?, key)));
        Ok(places.min().context("the layout has no such key")?.1)
    }
}

/// Most of the web's names for keys are X11's too, but for a prefix or the case.
fn keysym(code: Code) -> Option<u32> {
    let name = code.to_string();
    let name = match code {
        Code::Backquote => "grave",
        Code::Backspace => "BackSpace",
        Code::Enter => "Return",
        Code::PageDown => "Page_Down",
        Code::PageUp => "Page_Up",
        Code::PrintScreen => "Print",
        Code::Quote => "apostrophe",
        Code::ScrollLock => "Scroll_Lock",
        _ => &["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix))
            .unwrap_or(&name)
            .replace("Numpad", "KP_"),
    };
    let symbols = [&name.to_lowercase(), name].map(Key::from_name);
    symbols.into_iter().find(|key| *key != gtk::gdk::keys::constants::VoidSymbol).map(|key| *key)
}

#[test]
fn keys_have_their_x11_symbols() {
    let codes =
        [Code::KeyJ, Code::Digit1, Code::BracketLeft, Code::ArrowLeft, Code::F9, Code::Numpad0, Code::Fn];
    let symbols = [Some(0x6a), Some(0x31), Some(0x5b), Some(0xff51), Some(0xffc6), Some(0xffb0), None];
    assert_eq!(codes.map(keysym), symbols);
}
