//! Keeping GTK off software OpenGL, which it picks even with no GPU and is ten times slower there
//! than drawing with cairo.

use std::{env, fs, path::Path};

/// Call before GTK starts and before any thread does.
pub fn choose() {
    if env::var_os("GSK_RENDERER").is_some() || has_gpu() {
        return;
    }
    // Merely opening the display loads the GL driver, unless GL is switched off.
    let (switch, off) = if gtk::minor_version() < 16 {
        ("GDK_DEBUG", "gl-disable")
    } else {
        ("GDK_DISABLE", "gl,vulkan")
    };
    for (name, value) in [("GSK_RENDERER", "cairo"), (switch, off)] {
        if env::var_os(name).is_none() {
            // SAFETY: the process has one thread.
            unsafe { env::set_var(name, value) };
        }
    }
}

fn has_gpu() -> bool {
    let mut devices = fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().as_encoded_bytes().starts_with(b"renderD"))
        || Path::new("/dev/nvidiactl").exists()
}
