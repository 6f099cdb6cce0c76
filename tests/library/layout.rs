//! The shape of the source.

use std::collections::BTreeMap;
use std::path::Path;

fn add_imports(folder: &Path, module: &str, imports: &mut BTreeMap<String, Vec<String>>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{module}::{}", path.file_stem().unwrap().display());
        if path.is_dir() {
            add_imports(&path, &name, imports);
        } else {
            let text =
                std::fs::read_to_string(path).unwrap().replace("use self::", &format!("use {module}::"));
            let paths = text.split("use ").skip(1).filter_map(|rest| rest.split(';').next());
            let modules =
                paths.filter_map(|path| Some(path.split('{').next()?.rsplit_once("::")?.0.to_owned()));
            imports.insert(name.trim_end_matches("::mod").to_owned(), modules.collect());
        }
    }
}

#[test]
fn no_files_of_the_benchmark_import_one_another_in_a_circle() {
    let mut imports = BTreeMap::new();
    add_imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bench"), "crate::bench", &mut imports);
    assert!(imports["crate::bench::measure::timing"].contains(&"crate::bench::measure::schedule".to_owned()));
    while let Some(leaf) =
        imports.keys().find(|&file| imports[file].iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(&leaf.clone());
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
}
