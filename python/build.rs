//! On macOS, a Python module must be told to leave the interpreter's symbols undefined.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
