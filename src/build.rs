fn main() {
    // The macro that embeds `static` notices a changed file, but not a new one. A debug build
    // embeds nothing.
    let is_release = std::env::var("PROFILE").as_deref() == Ok("release");
    println!("cargo:rerun-if-changed={}", if is_release { "static" } else { "src/build.rs" });
}
