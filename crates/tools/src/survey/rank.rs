//! Scores files, and blocks within a file, by the rare words that they share with the task.

use super::{
    Source,
    blocks::{Block, blocks, odd_one_out},
    functions::functions,
    terms::{TermKind, TermSet, Terms},
};
use crate::outline::defines;

/// Words count as found together when they are this many lines apart or fewer.
const NEARBY_LINES: usize = 6;
const MAX_WIDENING_LINES: usize = 12;

pub(super) struct Ranking<'a> {
    terms: &'a Terms,
    /// For each file, the terms in each of its lines.
    lines: Vec<Vec<TermSet>>,
    /// For each file, the terms in its path.
    paths: Vec<TermSet>,
    scores: Vec<f32>,
    kinds: Vec<TermKind>,
    weights: Weights,
    /// The terms that name one thing exactly.
    names: TermSet,
}

pub(super) struct BestBlock {
    pub lines: (usize, usize),
    /// The task names this block, and no other.
    pub is_named: bool,
    /// No other block has a word of the task that this one lacks.
    pub has_every_word: bool,
    /// The blocks that the task names one by one, if it names several.
    pub parts: Vec<(usize, usize)>,
    /// If it is the odd one of a series, the lines of a neighbour.
    pub pattern: Option<(usize, usize)>,
}

impl<'a> Ranking<'a> {
    pub fn new(terms: &'a Terms, sources: &[Source]) -> Self {
        let lines: Vec<Vec<TermSet>> =
            sources.iter().map(|source| source.text().lines().map(|line| terms.in_line(line)).collect()).collect();
        let paths: Vec<TermSet> = sources.iter().map(|source| terms.in_line(&source.path)).collect();
        let kinds: Vec<TermKind> = terms.all.iter().map(|term| term.kind).collect();
        let in_files: Vec<TermSet> = lines.iter().zip(&paths).map(|(lines, path)| union(lines) | path).collect();
        let weights = Weights::by_rarity(&kinds, &in_files);

        let scores = sources.iter().zip(&lines).zip(&paths).map(|((source, lines), &path)| {
            let line_scores = source.text().lines().zip(lines).filter(|(_, set)| **set != 0).map(|(line, set)| {
                let fits = defines(line) && set & terms.of_kind(TermKind::Identifier) != 0
                    || terms.gives_a_number && sets_a_number(line);
                // "25 instead of 10" is about the line that says 10, and not one that only uses it.
                let numbers = terms.of_kind(TermKind::Number);
                let has_old_value = sets_a_number(line) && set & numbers != 0 && set & !numbers != 0;
                weights.of(set | path)
                    * if has_old_value {
                        3.0
                    } else if fits {
                        2.0
                    } else {
                        1.0
                    }
            });
            let nearby = lines.windows(NEARBY_LINES.min(lines.len()).max(1)).map(|span| weights.of(union(span) | path));
            (line_scores.fold(0.0, f32::max) + nearby.fold(weights.of(path), f32::max)) * prior(source)
        });
        Self { terms, scores: scores.collect(), lines, paths, kinds, weights, names: terms.names() }
    }

    pub fn score(&self, file: usize) -> f32 {
        self.scores[file]
    }

    /// What the task's words in `text` weigh.
    pub fn weigh(&self, text: &str) -> f32 {
        self.weights.of(text.lines().fold(0, |set, line| set | self.terms.in_line(line)))
    }

    pub fn has_a_word_in_its_path(&self, file: usize) -> bool {
        self.paths[file] != 0
    }

    /// Every file, best first.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.scores.len()).collect();
        order.sort_by(|&a, &b| self.scores[b].total_cmp(&self.scores[a]));
        order
    }

    /// The one line that has all the task's words which the file has, if it holds a whole value.
    pub fn only_line(&self, file: usize, source: &Source) -> Option<(usize, usize)> {
        let (lines, all) = (source.text().lines().collect::<Vec<_>>(), union(&self.lines[file]));
        let [at] = (0..lines.len()).filter(|&at| all != 0 && self.lines[file][at] == all).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let is_whole = lines[at]
            .split_once([':', '='])
            .is_some_and(|(_, value)| value.contains(char::is_alphanumeric) && !value.trim_end().ends_with(['{', '[']));
        unique_lines(source.text(), &lines, at..at + 1).filter(|_| is_whole)
    }

    pub fn best_block(&self, file: usize, source: &Source) -> Option<BestBlock> {
        let (text, terms) = (source.text(), &self.lines[file]);
        let lines: Vec<&str> = text.lines().collect();
        let blocks = blocks(&lines, &functions(source));
        let parts = self.named_blocks(text, &lines, &blocks, terms);
        let in_blocks: Vec<TermSet> = blocks.iter().map(|block| union(&terms[block.lines.clone()])).collect();
        let mut weights = Weights::by_rarity(&self.kinds, &in_blocks);
        // A word of the file's name says which file is meant, and little about which part.
        weights
            .0
            .iter_mut()
            .enumerate()
            .filter(|(bit, _)| self.paths[file] >> bit & 1 == 1)
            .for_each(|(_, weight)| *weight /= 4.0);
        let heading = |range: &std::ops::Range<usize>| range.clone().take(4).find(|&at| defines(lines[at]));
        let in_name = |at: usize| self.terms.in_line(lines[at].split('(').next().unwrap_or(""));
        let scored = blocks.iter().zip(&in_blocks).map(|(block, &inside)| {
            let around = block.headings.iter().fold(inside, |set, &line| set | terms[line]);
            let best_line = terms[block.lines.clone()].iter().map(|&set| weights.of(set)).fold(0.0, f32::max);
            // The line that names a block counts again, so that a definition outranks its uses.
            let named =
                heading(&block.lines).map_or(0.5 * weights.of(terms[block.lines.start]), |at| weights.of(in_name(at)));
            (weights.of(around) + 0.5 * best_line + named, block, inside)
        });
        // With no match at all, the end of the file is where things are added. Of two definitions of a name, the later holds.
        let redefines =
            |a: &Block, b: &Block| defines(lines[a.lines.start]) && lines[a.lines.start] == lines[b.lines.start];
        let (score, block, inside) = scored.clone().reduce(|best, next| {
            let is_better = next.0 > best.0 || best.0 == 0.0 || next.0 == best.0 && redefines(best.1, next.1);
            if is_better { next } else { best }
        })?;
        // The task's words fit every one of a series, so it is about the one that differs.
        let is_singled_out = scored.filter(|other| other.0 == score).count() <= 2;
        if score > 0.0
            && !is_singled_out
            && let Some(odd) = odd_one_out(&lines, &blocks)
        {
            let usual = &blocks[if odd == 0 { 1 } else { odd - 1 }].lines;
            let lines = unique_lines(text, &lines, blocks[odd].lines.clone())?;
            let pattern = Some((usual.start + 1, usual.end));
            return Some(BestBlock { lines, is_named: false, has_every_word: false, parts, pattern });
        }

        let named_definitions =
            blocks.iter().filter_map(|block| heading(&block.lines)).filter(|&at| terms[at] & self.names != 0).count();
        let only_match = in_blocks.iter().filter(|&set| set & self.names != 0).count() == 1 && inside & self.names != 0;
        let is_named = heading(&block.lines).is_some_and(|at| {
            only_match
                || named_definitions == 1 && terms[at] != 0 && inside & self.names != 0
                || named_definitions == 0 && in_name(at) != 0
        });
        let has_every_word = source.ending() != "json"
            && in_blocks.iter().filter(|&set| set & inside == inside).count() == 1
            && union(&in_blocks) == inside;
        let lines = unique_lines(text, &lines, block.lines.clone())?;
        Some(BestBlock { lines, is_named, has_every_word, parts, pattern: None })
    }

    fn named_blocks(&self, text: &str, lines: &[&str], blocks: &[Block], terms: &[TermSet]) -> Vec<(usize, usize)> {
        let names = (0..self.kinds.len()).filter(|bit| self.names >> bit & 1 == 1);
        let named = names.filter_map(|bit| {
            let is_named =
                |block: &&Block| union(&terms[block.lines.clone()][..block.lines.len().min(2)]) >> bit & 1 == 1;
            let [block] = blocks.iter().filter(is_named).collect::<Vec<_>>()[..] else { return None };
            unique_lines(text, lines, block.lines.clone())
        });
        let mut named: Vec<(usize, usize)> = named.collect();
        named.sort_unstable();
        named.dedup();
        let are_apart = named.windows(2).all(|pair| pair[0].1 < pair[1].0);
        if named.len() > 1 && are_apart { named } else { Vec::new() }
    }
}

/// Counted from 1, and widened until their text occurs only once in the file.
pub(super) fn unique_lines(text: &str, lines: &[&str], block: std::ops::Range<usize>) -> Option<(usize, usize)> {
    (0..=MAX_WIDENING_LINES).find_map(|extra| {
        let start = block.start.saturating_sub(extra);
        let end = (block.end + extra - (block.start - start)).min(lines.len());
        let excerpt = lines[start..end].join("\n") + if end < lines.len() { "\n" } else { "" };
        (text.find(&excerpt) == text.rfind(&excerpt)).then_some((start + 1, end))
    })
}

fn sets_a_number(line: &str) -> bool {
    let value = line.split_once([':', '=']).map_or("", |(_, value)| value);
    value.trim_start_matches([' ', '"', '\'']).starts_with(|c: char| c.is_ascii_digit())
}

/// Tests and documents repeat a task's words without being what it is about.
fn prior(source: &Source) -> f32 {
    if source.is_test() || ["md", "rst", "txt", "lock", "log"].contains(&source.ending()) { 0.6 } else { 1.0 }
}

fn union(sets: &[TermSet]) -> TermSet {
    sets.iter().fold(0, |all, set| all | set)
}

struct Weights(Vec<f32>);

impl Weights {
    fn by_rarity(kinds: &[TermKind], places: &[TermSet]) -> Self {
        let weights = kinds.iter().enumerate().map(|(bit, kind)| {
            let holding = places.iter().filter(|&set| set >> bit & 1 == 1).count().max(1);
            let exactness = if kind.is_a_name() { 2.0 } else { 1.0 };
            (1.0 + places.len() as f32 / holding as f32).ln() * exactness
        });
        Self(weights.collect())
    }

    fn of(&self, set: TermSet) -> f32 {
        if set == 0 {
            return 0.0;
        }
        self.0.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, weight)| weight).sum()
    }
}
