//! The functions and methods of a source file, from its syntax tree.

use std::ops::Range;

use tree_sitter::Node;

use super::Source;
use crate::syntax::tree_of;

const MAX_FILE_BYTES: usize = 128 << 10;
const FUNCTIONS: [&str; 6] = [
    "function_definition",
    "function_declaration",
    "function_item",
    "method_definition",
    "method_declaration",
    "method",
];
const CLASSES: [&str; 3] = ["class_definition", "class_declaration", "class"];

pub(super) struct Function {
    pub name: String,
    /// From 0, with the comments and decorators above it.
    pub lines: Range<usize>,
    /// Its class's name and first line.
    pub class: Option<(String, usize)>,
}

/// In the file's order, and without those inside another.
pub(super) fn functions(source: &Source) -> Vec<Function> {
    let text = source.text();
    let tree = (text.len() <= MAX_FILE_BYTES).then(|| tree_of(source.ending(), text)).flatten();
    let Some(tree) = tree else { return Vec::new() };
    let lines: Vec<&str> = text.lines().collect();
    let is_preamble = |at: &usize| {
        ["# ", "//", "/*", "* ", "*/", "@", "#["].iter().any(|mark| lines[*at].trim_start().starts_with(mark))
    };
    let (mut found, mut nodes) = (Vec::<Function>::new(), vec![(tree.root_node(), None)]);
    while let Some((node, class)) = nodes.pop() {
        let (first, end) = (node.start_position().row, (node.end_position().row + 1).min(lines.len()));
        if let Some(name) = function_name(node) {
            let floor = found.last().map_or(0, |last| last.lines.end);
            let start = (floor..first).rev().take_while(is_preamble).last().unwrap_or(first);
            let name = text[name.byte_range()].into();
            found.extend((start >= floor && start < end).then_some(Function { name, lines: start..end, class }));
            continue;
        }
        let name = node.child_by_field_name("name").filter(|_| CLASSES.contains(&node.kind()));
        let class = name.map(|name| (text[name.byte_range()].to_owned(), first)).or(class);
        let children: Vec<Node<'_>> = node.named_children(&mut node.walk()).collect();
        nodes.extend(children.into_iter().rev().map(|child| (child, class.clone())));
    }
    found
}

fn function_name(node: Node<'_>) -> Option<Node<'_>> {
    let field = |name: &str| node.child_by_field_name(name);
    let holds_a_function = |side: &str| field(side).is_some_and(|value| value.kind().contains("function"));
    match node.kind() {
        // In C the name is at the bottom of its declarators.
        kind if FUNCTIONS.contains(&kind) => field("name").or_else(|| {
            std::iter::successors(field("declarator"), |outer| outer.child_by_field_name("declarator")).last()
        }),
        "variable_declarator" if holds_a_function("value") => field("name"),
        "assignment_expression" if holds_a_function("right") => field("left")?.child_by_field_name("property"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_s_functions_have_their_names_and_lines() {
        for (path, text, lines) in [
            ("a.py", "class A:\n    @cached\n    def f(self):\n\n        def g(): pass\n", 1..5),
            ("a.js", "// Adds.\nconst f = (a) => {\n  return a;\n};\n", 0..4),
            ("a.js", "let a;\nexports.f = () => 1;\n", 1..2),
            ("a.c", "#include <a.h>\nchar *f(void)\n{\n}\n", 1..4),
            ("a.sh", "#!/bin/sh\nf() {\n  ls\n}\nf\n", 1..4),
        ] {
            let found = functions(&Source { path: path.into(), text: Some(text.into()) });
            assert_eq!(
                found.iter().map(|one| (&one.name[..], &one.lines)).collect::<Vec<_>>(),
                [("f", &lines)],
                "{path}"
            );
        }
    }
}
