fn main() {
    todojo_ui_build::windows("../ui/dist/app".as_ref());
    tauri_build::build();
}
