fn main() -> std::process::ExitCode {
    flagstone::run()
}
