//! The `endpaper` binary.

/// A reply is many small allocations, and a save is freed by another thread. The system's allocator is slow at both.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    endpaper::cli::main()
}
