fn main() {
    todojo_build::ui::windows("../ui/dist/app".as_ref());
    todojo_build::group_code();
    tauri_build::build();
}
