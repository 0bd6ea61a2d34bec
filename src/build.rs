fn main() {
    // The macros that embed these folders notice a changed file, but not a new one.
    println!("cargo:rerun-if-changed=migrations");
    if std::env::var("PROFILE").as_deref() == Ok("release") {
        println!("cargo:rerun-if-changed=static");
    }
}
