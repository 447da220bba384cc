//! Puts a sheet such as `economy.items.csv` in its place: under the key `items` of `economy.toml`.

use crate::node::{Entry, Node, Value};
use crate::{ContentError, Document, Fault, source};

pub fn join(documents: Vec<Document>) -> Result<Vec<Document>, ContentError> {
    let (parts, mut wholes): (Vec<_>, Vec<_>) = documents.into_iter().partition(is_part);
    let faults = parts.into_iter().filter_map(|part| insert(&mut wholes, part).err()).collect();
    ContentError::unless_empty(faults).map(|()| wholes)
}

fn is_part(document: &Document) -> bool {
    source::is_sheet(&document.name)
        && source::folder(&document.name).is_none()
        && document.stem.contains('.')
}

fn insert(wholes: &mut Vec<Document>, part: Document) -> Result<(), Fault> {
    let (stem, path) = part.stem.split_once('.').expect("a part's name has a dot");
    let index = wholes.iter().position(|whole| whole.stem == stem).unwrap_or_else(|| {
        wholes.push(Document {
            root: Node::table(part.root.place.clone()),
            ..Document::empty(&part.name, stem)
        });
        wholes.len() - 1
    });
    let Document { name, root, .. } = &mut wholes[index];
    let taken = || Fault::in_file(&part.name, format_args!("`{path}` is also given by `{name}`: keep one"));
    let mut node = root;
    for key in path.split('.') {
        let Value::Table(table) = &mut node.value else { return Err(taken()) };
        let blank = || Entry::new(Node::table(part.root.place.clone()));
        node = &mut table.entry(key.to_owned()).or_insert_with(blank).node;
    }
    if !matches!(&node.value, Value::Table(table) if table.is_empty()) {
        return Err(taken());
    }
    *node = part.root;
    Ok(())
}
