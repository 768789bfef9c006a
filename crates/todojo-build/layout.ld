/* Linux maps a program in runs of 64 KiB or more, so code that never runs costs memory wherever it lies
   among code that does. Each line gathers code that a process tends to run together, or not at all.
   The first pattern that matches a mangled name wins. One that no longer matches only loses its saving. */
SECTIONS {
  .text.grouped : {
    /* Always run, though their names may mention a crate further down. */
    *(.text.*raw_vec* .text.*4core5slice[A-Z]* .text.*5alloc3vec[A-Z]* .text.*clap_builder..derive*)

    /* Notifications, dialogs, and the commands of Tauri that no page may call. */
    *(.text.*zbus* .text.*zvariant* .text.*zruntime* .text.*notify_rust* .text.*async_io* .text.*3rfd*)
    *(.text.*5tauri*6plugin*closure* .text.*tauri..*..plugin..*closure* .text.*5tauri4menu6plugin*)
    *(.text.*InvokeResolver*respond_async*)
    *(.text.*5tokio4task5spawn*)
    *(.text.*5tokio7runtime4task*)
    *(.text.*drop_in_place*)

    /* Faults, help, and commands that end at once. */
    *(.text.*gimli* .text.*addr2line* .text.*rustc_demangle* .text.*backtrace_rs* .text.*miniz_oxide*)
    *(.text.*fmt..Debug* .text.*3fmt5Debug*)
    *(.text.*clap_complete* .text.*clap_builder6output* .text.*clap_builder5error*)
    *(.text.*ratatui* .text.*crossterm* .text.*kasuari* .text.*csv* .text.*json5* .text.*tempfile* .text.*sysinfo*)
    *(.text.*jsonc_parser* .text.*todojo*setup* .text.*todojo5watch* .text.*todojo8commands* .text.*todojo..commands*)
    *(.text.*todojo*export* .text.*typescript_era* .text.*jiff*fmt*)
    *(.text.*rmcp*Sampling* .text.*rmcp*Elicit* .text.*rmcp*Prompt* .text.*rmcp*ServerNotification*)

    /* Readers of settings, the app, hooks, and the server. */
    *(.text.*toml_* .text.*encoding_rs*)
    *(.text.*todojo_core*view* .text.*notify*inotify* .text.*walkdir*)
    *(.text.*todojo_hosts* .text.*todojo4hook*)
    *(.text.*clap* .text.*rmcp* .text.*tokio* .text.*todojo*mcp*)
  }
} INSERT AFTER .text;
