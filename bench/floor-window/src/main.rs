//! Paints each colour that it reads from standard input, by way of a Tauri event.

use tauri::Emitter;

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .setup(|app| {
            let app = app.handle().clone();
            std::thread::spawn(move || {
                let painted = std::io::stdin()
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| app.emit("paint", line));
                app.exit(painted.is_err().into());
            });
            Ok(())
        })
        .run(tauri::generate_context!())
}
