//! Choosing the settings schema: the installed one, which has a distribution's overrides, or else
//! the one that the binary embeds.

use std::path::Path;
use std::{env, fs, io};

use gtk::gio::{SettingsSchema, SettingsSchemaKey, SettingsSchemaSource};
use gtk::glib::Variant;

use crate::config::APP_ID;

const COMPILED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));
/// The source of [`COMPILED`]. GLib could tell what that holds only after a copy to a folder.
const XML: &str = include_str!("../../../data/org.flagstone.Flagstone.gschema.xml");

/// The installed schema, if there is one and it has all that this release uses.
///
/// GLib aborts the process when it is asked for a key that the schema lacks. A key of another type
/// would be misread, and one with another range would refuse values or let in unknown ones.
pub fn installed(source: &SettingsSchemaSource) -> Option<SettingsSchema> {
    let schema = source.lookup(APP_ID, true)?;
    let has_our_path = schema.path().as_deref() == attributes(XML, "path").next();
    let has_our_keys = declared_keys().all(|key| key.is_in(&schema));
    (has_our_path && has_our_keys).then_some(schema)
}

pub fn embedded() -> io::Result<SettingsSchema> {
    // GLib loads schemas only from a folder. One in memory comes first: it works on a full disk.
    let source = load_in(Path::new("/dev/shm")).or_else(|_| load_in(&env::temp_dir()))?;
    Ok(source.lookup(APP_ID, false).expect("the embedded schema has the application's id"))
}

fn load_in(parent: &Path) -> io::Result<SettingsSchemaSource> {
    let folder = tempfile::tempdir_in(parent)?;
    fs::write(folder.path().join("gschemas.compiled"), COMPILED)?;
    SettingsSchemaSource::from_directory(folder.path(), None, true).map_err(io::Error::other)
}

/// A key as this release's schema declares it.
struct DeclaredKey {
    name: &'static str,
    value_type: &'static str,
    /// The key's choices, or its minimum and maximum. It is empty if any value will do.
    limits: Vec<&'static str>,
}

impl DeclaredKey {
    fn is_in(&self, schema: &SettingsSchema) -> bool {
        if !schema.has_key(self.name) {
            return false;
        }
        let key = schema.key(self.name);
        key.value_type().as_str() == self.value_type
            && limits(&key).is_some_and(|limits| limits == self.limits)
    }
}

/// The XML is our own, so a search will do for a parser. A test holds it to what GLib reads there.
fn declared_keys() -> impl Iterator<Item = DeclaredKey> {
    XML.split("<key").skip(1).map(|element| DeclaredKey {
        name: attributes(element, "name").next().expect("a key has a name"),
        value_type: attributes(element, "type").next().expect("a key has a type"),
        limits: ["value", "min", "max"].iter().flat_map(|name| attributes(element, name)).collect(),
    })
}

/// The values of all the attributes with this name in some XML.
fn attributes(xml: &'static str, name: &'static str) -> impl Iterator<Item = &'static str> {
    xml.match_indices("=\"").filter_map(move |(index, sign)| {
        if !xml[..index].strip_suffix(name)?.ends_with(char::is_whitespace) {
            return None;
        }
        xml[index + sign.len()..].split('"').next()
    })
}

/// A key's limits in the form of [`DeclaredKey::limits`]. GLib may add kinds of limit, and any that
/// our schema does not use gives `None`.
fn limits(key: &SettingsSchemaKey) -> Option<Vec<String>> {
    let (kind, detail): (String, Variant) = key.range().get()?;
    match kind.as_str() {
        "type" => Some(Vec::new()),
        "enum" => detail.get(),
        "range" => Some(detail.iter().map(|end| end.print(false).into()).collect()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_xml_is_read_as_glib_reads_it() {
        let source = load_in(&env::temp_dir()).unwrap();
        let schema = installed(&source).expect("this release's own schema is accepted");
        assert_eq!(declared_keys().count(), schema.list_keys().len());
    }
}
