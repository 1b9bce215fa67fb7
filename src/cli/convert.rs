//! `flagstone convert`: a replay or a board, in the format that another name's extension says.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use flagstone_engine::replay::{self, Content, Format};
use flagstone_engine::rules::Shape;
use strum::VariantArray;

use super::{board, input};
use crate::text::{files, gettext, gettext_f};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "IN", help = gettext("A replay or a board; - reads standard input"))]
    from: PathBuf,
    #[arg(value_name = "OUT")]
    #[arg(help = gettext("The file to write: .flagstone, .json, .evf, .rawvf, .mbf or .txt"))]
    to: PathBuf,
    #[arg(long, value_parser = board::shape, help = gettext("The grid of text boards: square, hex or cube"))]
    grid: Option<Shape>,
}

pub fn run(args: Args, _: &mut impl Write) -> Result<()> {
    write_game(&args.to, &input::read_game(&args.from, args.grid)?.1)
}

/// Writes a file in the format of its extension. On an error, whatever was there is untouched.
pub fn write_game(path: &Path, content: &Content) -> Result<()> {
    let write = || -> Result<()> {
        let format = Format::from_name(&path.to_string_lossy()).with_context(|| {
            let formats = Format::VARIANTS.iter().filter(|format| format.is_writable());
            let all: Vec<_> = formats.flat_map(|format| format.extensions()).copied().collect();
            gettext_f("the name must end in one of .{list}", &[("list", &all.join(", ."))])
        })?;
        let bytes =
            replay::write(content, format).map_err(|error| anyhow!(files::error(&error)))?;
        Ok(replace(path, &bytes)?)
    };
    write().with_context(|| path.display().to_string())
}

/// Moves a finished file into place. A link is followed, and an old file's permissions are kept.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut new = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(fs::canonicalize(path.parent().unwrap_or(&path))?)
        // The library's message would name the temporary file.
        .map_err(|error| error.kind())?;
    if let Some(old) = old {
        // Renaming would replace even a file that may not be written.
        fs::File::options().append(true).open(&path)?;
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
