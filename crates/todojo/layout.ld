/* Linux maps a program in runs of 64 KiB, so code that never runs costs memory and page faults
   wherever it lies among code that does. These groups keep apart what a hook or the server skips.
   The first pattern that matches a mangled name wins. One that no longer matches only loses its saving. */
SECTIONS {
  .text.grouped : {
    /* Small helpers that all code shares, whichever crate their name mentions. */
    *(.text.*drop_in_place* .text.*raw_vec* .text.*4core5slice[A-Z]* .text.*5alloc3vec[A-Z]*)

    /* The server alone. */
    *(.text.*clap_builder..derive* .text.*todojo3cli*)

    /* Neither, in ordinary use. */
    *(.text.*gimli* .text.*addr2line* .text.*rustc_demangle* .text.*backtrace_rs* .text.*miniz_oxide*)
    *(.text.*fmt..Debug* .text.*3fmt5Debug*)
    *(.text.*clap_complete* .text.*clap_builder6output* .text.*clap_builder5error*)
    *(.text.*ratatui* .text.*crossterm* .text.*kasuari* .text.*csv* .text.*json5* .text.*tempfile*)
    *(.text.*jsonc_parser* .text.*todojo*setup* .text.*todojo5watch* .text.*todojo*commands*)
    *(.text.*todojo*export* .text.*todojo_core*view* .text.*typescript_era* .text.*jiff*fmt*)
    *(.text.*rmcp*Sampling* .text.*rmcp*Elicit* .text.*rmcp*Prompt* .text.*rmcp*ServerNotification*)
    *(.text.*notify*inotify* .text.*walkdir*)
    *(.text.*toml_* .text.*encoding_rs*)

    /* Hooks alone. */
    *(.text.*todojo_hosts* .text.*todojo4hook*)

    /* The server alone. */
    *(.text.*clap* .text.*rmcp* .text.*tokio* .text.*todojo*mcp*)
  }
} INSERT AFTER .text;
