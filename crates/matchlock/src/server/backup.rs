//! `backup`: copies a server's data while it runs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use matchlock_store::Location;

use super::failure::{Failure, Result};
use super::process::print;
use super::serve::data::{BLOBS, DATABASE, Places, Storage};

#[derive(clap::Args)]
pub struct Options {
    /// A new folder. To restore, serve with it as --data
    #[arg(value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    places: Places,
}

pub fn run(Options { ref out, places }: Options) -> Result {
    let Storage { database: Location::Sqlite(database), blobs, .. } = places.find()? else {
        return Err(Failure::refused("this server's database is PostgreSQL: back it up with pg_dump"));
    };
    if !database.is_file() {
        let advice = "give the --data, --database or --config that the server has";
        return Err(Failure::refused(format!("there is no database at {}: {advice}", database.display())));
    }
    let failure = |cause: &dyn std::fmt::Display| {
        Failure::refused(format!("cannot back up to {}: {cause}", out.display()))
    };
    fs::create_dir_all(out).map_err(|cause| failure(&cause))?;
    if out.read_dir().map_err(|cause| failure(&cause))?.next().is_some() {
        return Err(failure(&"it is not empty"));
    }
    if out.canonicalize().is_ok_and(|out| blobs.canonicalize().is_ok_and(|blobs| out.starts_with(blobs))) {
        return Err(failure(&"it is inside the folder of replays, which is to be copied"));
    }
    // The database is copied first, since the blobs that it names are stored before it names them. It gets its name
    // last, so that a copy which was cut short cannot pass for whole.
    let draft = out.join(DATABASE).with_added_extension("part");
    matchlock_store::back_up(&database, &draft).map_err(|cause| failure(&cause))?;
    let files = copy_tree(&blobs, &out.join(BLOBS)).map_err(|cause| failure(&cause))?;
    fs::rename(draft, out.join(DATABASE)).map_err(|cause| failure(&cause))?;
    print(format!("{}: the database and {files} files; restore with --data", out.display()))
}

/// Returns how many files it copied. One that expires in the meantime is passed over.
fn copy_tree(from: &Path, to: &Path) -> io::Result<usize> {
    let copied = if from.is_dir() {
        from.read_dir()?
            .map(|entry| entry.and_then(|it| copy_tree(&it.path(), &to.join(it.file_name()))))
            .sum()
    } else if from.extension().is_some_and(|extension| extension == "part") {
        Ok(0)
    } else {
        let source = fs::File::open(from);
        source
            .and_then(|mut source| {
                matchlock_store::write_whole(to, |file| io::copy(&mut source, file).map(drop))
            })
            .map(|()| 1)
    };
    copied.or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(0) } else { Err(cause) })
}
