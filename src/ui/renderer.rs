//! Keeping GTK off software OpenGL, which it picks even with no GPU and is ten times slower there
//! than drawing with cairo.

use std::path::{Path, PathBuf};
use std::{env, fs};

use gtk::{glib, prelude::*};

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

/// Call once GTK has started. From 4.16 on it measures text as unhinted, while cairo hints it, and
/// whatever then lies outside the measure is cut off or never wiped.
pub fn settle_fonts() {
    let is_cairo = env::var_os("GSK_RENDERER").is_some_and(|name| name == "cairo");
    if let Some(settings) = gtk::Settings::default().filter(|_| is_cairo)
        && let Some(property) = settings.find_property("gtk-font-rendering")
        && let Some(manual) = glib::EnumClass::with_type(property.value_type())
            .and_then(|all| all.to_value_by_nick("manual"))
    {
        settings.set_property_from_value(property.name(), &manual);
    }
}

fn has_gpu() -> bool {
    let mut nodes = entries(Path::new("/dev/dri"), "renderD");
    let about =
        |node: &Path| Path::new("/sys/class/drm").join(node.file_name().unwrap_or_default());
    nodes.any(|node| draws(&about(&node).join("device"))) || Path::new("/dev/nvidiactl").exists()
}

/// A virtual machine's virtio GPU has a render node even with no 3D behind it. The first of its
/// feature bits, which sysfs spells out, is 3D. They are the device's own, or on PCI its child's.
fn draws(device: &Path) -> bool {
    let virtio = entries(device, "virtio").chain([device.to_owned()]);
    let mut features = virtio.filter_map(|device| fs::read(device.join("features")).ok());
    features.all(|bits| !bits.starts_with(b"0"))
}

fn entries(folder: &Path, prefix: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(|it| it.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()))
        .map(|it| it.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_virtio_gpu_without_3d_is_passed_over() {
        for (file, text, expected) in [
            ("virtio0/features", "0100000000\n", false),
            ("features", "0100000000\n", false),
            ("virtio3/features", "1100000000\n", true),
            ("vendor", "0x8086\n", true),
        ] {
            let device = tempfile::tempdir().unwrap();
            let file = device.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(&file, text).unwrap();
            assert_eq!(draws(device.path()), expected, "{file:?}");
        }
    }
}
