//! Edits to a JSON record's tree and to its fields, and games that go on from a record.

use serde_json::{Value, json};

use super::*;

const TREE: &str = "(;PB[a];B[hh]C[x](;W[ii]C[y];B[jj])(;W[aa]))";

/// The SGF and the warnings of `TREE`, once the values at these places of its JSON are replaced.
/// A place that ends in `-` is the end of a list.
fn edited(edits: &[(&str, Value)]) -> Result<(String, usize), String> {
    let mut stored: Value =
        serde_json::from_str(&read(TREE).to_text(Format::Json).unwrap()).unwrap();
    for (place, value) in edits.iter().cloned() {
        let (parent, name) = place.rsplit_once('/').unwrap();
        match (stored.pointer_mut(parent).unwrap(), name) {
            (Value::Array(list), "-") => list.push(value),
            (Value::Array(list), index) => list[index.parse::<usize>().unwrap()] = value,
            (object, name) => object[name] = value,
        }
    }
    let record: Record =
        stored.to_string().parse().map_err(|error: RecordError| error.to_string())?;
    Ok((sgf(&record), record.warnings.len()))
}

fn expected(changes: &[(&str, &str)], warnings: usize) -> Result<(String, usize), String> {
    let change = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    Ok((changes.iter().fold(sgf(&read(TREE)), change), warnings))
}

fn node() -> (&'static str, Value) {
    ("/tree/-", json!({"parent": 3.0, "color": "white", "move": [1, 1]}))
}

#[test]
fn an_edit_of_the_tree_is_kept() {
    for (edit, change, warnings) in [
        (node(), (";B[jj]", ";B[jj];W[bb]"), 0),
        (("/tree/0/properties/PB", json!(["b"])), ("PB[a]", "PB[b]"), 1),
        (("/tree/0/properties/RU", json!(["renju"])), ("freestyle", "renju"), 1),
        (("/tree/2/properties/C", json!(["z"])), ("C[y]", "C[z]"), 1),
        (("/tree/3/move", json!([1, 1])), ("B[jj]", "B[bb]"), 1),
    ] {
        assert_eq!(edited(std::slice::from_ref(&edit)), expected(&[change], 0));
        assert_eq!(edited(&[edit, ("/digest", Value::Null)]), expected(&[change], warnings));
    }
    assert_eq!(edited(&[("/tree/0/properties", json!({}))]), expected(&[("PB[a]", "")], 0));
    assert!(edited(&[("/tree/0/properties/RU", json!(["Pente"]))]).unwrap_err().contains("RU"));
}

#[test]
fn an_edit_of_the_fields_goes_into_the_tree() {
    let longer = [("/moves/-", json!([1, 1])), ("/colors/-", json!("white"))];
    let shorter = [("/moves", json!([[7, 7], [8, 8]])), ("/colors", Value::Null)];
    for (edits, change) in [
        (&longer[..], (";B[jj]", ";B[jj];W[bb]")),
        (&shorter, (";B[jj]", "")),
        (&[("/moves/2", json!([1, 1]))], (";B[jj]", "(;B[bb])(;B[jj])")),
        (&[("/to_move", json!("black"))], (";B[jj]", ";B[jj];W[]")),
        (&[("/black", json!("b"))], ("PB[a]", "PB[b]")),
        (&[("/black", json!(""))], ("PB[a]", "")),
        (&[("/rule", json!("renju"))], ("freestyle", "renju")),
        (&[("/result", json!("draw"))], ("PB[a]", "PB[a]RE[0]")),
        (&[("/summary", json!("s"))], ("PB[a]", "PB[a]C[s]")),
        (&[("/comments/1", Value::Null)], ("C[y]", "")),
    ] {
        assert_eq!(edited(edits), expected(&[change], 0), "{edits:?}");
    }
    let undigested = [&longer[..], &[("/digest", Value::Null)]].concat();
    assert_eq!(edited(&undigested), edited(&longer));
}

#[test]
fn edits_of_both_are_all_kept_unless_they_conflict() {
    let comment = ("/tree/2/properties/C", json!(["z"]));
    let changes = [(";B[jj]", ";B[jj];W[bb]"), ("C[x]", "C[w]"), ("C[y]", "C[z]")];
    assert_eq!(
        edited(&[node(), comment.clone(), ("/comments/0", json!("w"))]),
        expected(&changes, 0)
    );
    for (edits, cause) in [
        ([comment, ("/comments/1", json!("w"))], "comments[1] was edited both"),
        ([node(), ("/moves/2", json!([2, 2]))], "moves was edited both"),
        ([("/tree/3/move", json!([1, 1])), ("/comments/2", json!("w"))], "the main line lacks"),
        ([("/moves", json!([[7, 7]])), ("/colors", Value::Null)], "have variations"),
    ] {
        assert!(edited(&edits).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn a_digest_that_was_stored_still_fits() {
    let stored: Value = serde_json::from_str(&read(TREE).to_text(Format::Json).unwrap()).unwrap();
    assert_eq!(stored["digest"]["moves"], 3_718_235_935_u32);
}

#[test]
fn a_game_goes_on_from_any_move_of_its_record() {
    let continued = |text: &str, undone: usize| {
        let record = read(text);
        let mut game = record.game().clone();
        (0..undone).for_each(|_| assert!(game.undo().is_some()));
        game.play(Point::new(1, 1)).unwrap();
        sgf(&record.continued_as(&game).unwrap()).replace("RU[freestyle]", "")
    };
    assert_eq!(continued("(;B[hh];W[])", 0), ";B[hh];W[];B[bb]");
    assert_eq!(continued("(;B[hh];W[ii]C[x])", 1), ";B[hh](;W[bb])(;W[ii]C[x])");
    assert_eq!(continued("(;RE[W+R];B[hh];W[ii])", 1), "RE[W+R];B[hh](;W[ii])(;W[bb])");
    assert_eq!(continued("(;;AB[aa]W[ii])", 1), "(;AB[aa];W[bb])(;W[ii]AB[aa])");
}
