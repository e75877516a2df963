//! The `endpaper` binary.

fn main() -> std::process::ExitCode {
    endpaper::cli::main()
}
