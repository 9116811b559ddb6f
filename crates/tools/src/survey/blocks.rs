//! Cuts a file into pieces small enough to rewrite, by its functions, blank lines and indentation.

use std::{collections::HashMap, ops::Range};

use super::functions::Function;

const MAX_BLOCK_LINES: usize = 22;
pub(super) const MAX_FUNCTION_LINES: usize = 36;
const MIN_SERIES: usize = 8;

pub(super) struct Block {
    pub lines: Range<usize>,
    /// The first lines of the larger pieces that this one was cut from: its class, or its section.
    pub headings: Vec<usize>,
}

pub(super) fn blocks(lines: &[&str], functions: &[Function]) -> Vec<Block> {
    let (mut found, mut done) = (Vec::new(), 0);
    for function in functions.iter().filter(|function| function.lines.len() <= MAX_FUNCTION_LINES) {
        split_between(lines, done..function.lines.start, &mut found);
        // A class's first line is no place to change by itself.
        found.pop_if(|last| function.class.as_ref().is_some_and(|(_, line)| last.lines == (*line..line + 1)));
        let headings = function.class.iter().map(|(_, line)| *line).collect();
        found.push(Block { lines: function.lines.clone(), headings });
        done = function.lines.end;
    }
    if done == 0 {
        split(lines, 0..lines.len(), &[], &mut found)
    } else {
        split_between(lines, done..lines.len(), &mut found)
    }
    found
}

fn split_between(lines: &[&str], range: Range<usize>, found: &mut Vec<Block>) {
    let starts_a_paragraph =
        |&at: &usize| lines[at - 1].trim().is_empty() && !lines[at].trim().is_empty() && indent(lines[at]) == 0;
    let cuts: Vec<usize> =
        [range.start].into_iter().chain(range.clone().skip(1).filter(starts_a_paragraph)).chain([range.end]).collect();
    cuts.windows(2).for_each(|pair| split(lines, pair[0]..pair[1], &[], found));
}

fn split(lines: &[&str], range: Range<usize>, headings: &[usize], found: &mut Vec<Block>) {
    let filled = || range.clone().filter(|&at| !lines[at].trim().is_empty());
    let (Some(first), Some(last)) = (filled().next(), filled().next_back()) else { return };
    let whole_file = range.len() == lines.len();
    if last == first || (last - first < MAX_BLOCK_LINES && !whole_file) || headings.len() > 8 {
        let starts = (first..=last).step_by(MAX_BLOCK_LINES);
        found.extend(
            starts.map(|at| Block { lines: at..(at + MAX_BLOCK_LINES).min(last + 1), headings: headings.to_vec() }),
        );
        return;
    }

    let opens = |at: &usize| {
        !lines[*at].trim_start().starts_with(['}', ')', ']']) || indent(lines[*at]) == 0 && lines[*at].len() > 4
    };
    let margin = filled().filter(opens).map(|at| indent(lines[at])).min().unwrap_or(0);
    let at_margin: Vec<usize> = filled().skip(1).filter(opens).filter(|&at| indent(lines[at]) == margin).collect();
    let after_blank: Vec<usize> = at_margin.iter().copied().filter(|&at| lines[at - 1].trim().is_empty()).collect();
    let mut inner = headings.to_vec();
    if after_blank.is_empty() {
        inner.push(first);
    }
    let cuts = [after_blank, at_margin, vec![first + 1]].into_iter().find(|cuts| !cuts.is_empty()).unwrap_or_default();
    let starts = std::iter::once(first).chain(cuts.iter().copied());
    for (start, end) in starts.zip(cuts.iter().copied().chain([last + 1])) {
        split(lines, start..end, &inner, found);
    }
}

/// In a series of blocks that differ only in their numbers, the one that starts like the rest and goes on otherwise.
pub(super) fn odd_one_out(lines: &[&str], blocks: &[Block]) -> Option<usize> {
    let shape = |block: &Block| {
        let text = lines[block.lines.clone()].join("\n");
        text.trim_end_matches(',').replace(|c: char| c.is_ascii_digit(), "")
    };
    let shapes: Vec<String> = blocks.iter().map(shape).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    shapes.iter().for_each(|shape| *counts.entry(shape).or_default() += 1);
    let (usual, _) = counts.into_iter().find(|&(_, count)| count >= MIN_SERIES && count * 2 > shapes.len())?;
    let is_odd = |&at: &usize| shapes[at] != usual && shapes[at].lines().next() == usual.lines().next();
    let [odd] = (0..shapes.len()).filter(is_odd).collect::<Vec<_>>()[..] else { return None };
    Some(odd)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_method_is_one_block_under_its_class() {
        let methods: String = (0..12).map(|n| format!("    def m{n}(self):\n        return {n}\n\n")).collect();
        let text = format!("import os\n\nclass Shop:\n{methods}");
        let lines: Vec<&str> = text.lines().collect();
        let block = blocks(&lines, &[]).into_iter().find(|block| lines[block.lines.start].contains("m7")).unwrap();
        assert_eq!(lines[block.lines], ["    def m7(self):", "        return 7"]);
        assert_eq!(lines[block.headings[0]], "class Shop:");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

        #[test]
        fn every_filled_line_is_in_exactly_one_small_block(
            lines in prop::collection::vec(prop::sample::select(&["", "a", "  b", "    c", "}", "  }", " "][..]), 0..150),
        ) {
            let found = blocks(&lines, &[]);
            prop_assert!(found.iter().all(|block| block.lines.len() <= MAX_BLOCK_LINES));
            for at in (0..lines.len()).filter(|&at| !lines[at].trim().is_empty()) {
                prop_assert_eq!(found.iter().filter(|block| block.lines.contains(&at)).count(), 1);
            }
        }
    }
}
