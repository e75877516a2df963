//! Release builds embed `content/`, so a new file there must rebuild them. Debug builds read it from disk.

fn main() {
    let embedded = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if embedded { "content" } else { "build.rs" });
}
