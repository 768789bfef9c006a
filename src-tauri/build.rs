fn main() {
    todojo_build::ui::windows("../ui/dist/app".as_ref());
    tauri_build::build();
}
