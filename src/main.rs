fn main() -> std::process::ExitCode {
    yokohama_duel::run()
}
