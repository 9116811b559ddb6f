//! Which views a guided model is shown, and which of them it is to rewrite.

use tayra_protocol::{Lead, View};

use super::{Ledger, duty::Duty};

impl Ledger {
    /// Only what the first step needs is shown: anything more is something to copy from.
    pub(super) fn show_the_first_duty(&mut self) {
        self.aim();
        let survey = self.survey.as_ref();
        let leads = survey.into_iter().flat_map(|survey| &survey.leads);
        let written_later = |path: &String| self.plan.duties.contains(&Duty::Write(path.clone()));
        let context = leads.enumerate().filter(|(rank, lead)| match self.plan.duties.first() {
            None => {
                !lead.spare
                    || self.plan.is_question
                        && (*rank < 4 && survey.is_some_and(|survey| survey.named.is_empty())
                            || *rank < 3 && lead.is_code)
            }
            Some(Duty::Act | Duty::WriteNew) => !lead.spare,
            Some(Duty::Write(_)) => !lead.spare && !written_later(&lead.view.path),
            Some(_) => false,
        });
        let context: Vec<View> = context.map(|(_, lead)| lead.view.clone()).collect();
        self.views.extend(context);
    }

    /// Chooses the view for the open duty. An attempt that changed nothing is repeated once, and then
    /// the model is shown more of the file, or the next file.
    pub(super) fn aim(&mut self) {
        let leads = self
            .survey
            .iter()
            .flat_map(|survey| survey.leads.iter().map(move |lead| (lead, survey.tests.contains(&lead.view.path))));
        let wanted = |(lead, is_test): &(&Lead, bool)| match self.plan.duties.first() {
            Some(Duty::Write(path)) => lead.view.path == *path,
            Some(Duty::WriteLead) => !is_test && !lead.view.path.ends_with(".log"),
            _ => false,
        };
        let mut candidates: Vec<&Lead> = leads.filter(wanted).map(|(lead, _)| lead).collect();
        // A README or the data shares a feature's words, and a model would gladly change that and call it done.
        let is_beside_the_point = |lead: &&Lead| {
            let (path, plan) = (&lead.view.path, &self.plan);
            (path.ends_with(".md") || path.ends_with(".rst")) && !plan.is_about_text
                || ["Makefile", "package.json"].contains(&&path[..])
                    && !plan.is_about_the_build
                    && self.failure.is_none()
                || !lead.is_code && plan.references.contains(path)
                || lead.has_records && (plan.is_about_behaviour || self.failure.is_some())
        };
        if candidates.iter().any(|lead| lead.is_code) {
            candidates.retain(|lead| !is_beside_the_point(lead));
        }
        let suspects = self.survey.iter().flat_map(|survey| &survey.suspects);
        let suspects: Vec<&View> = suspects.filter(|_| self.plan.duties.first() == Some(&Duty::WriteLead)).collect();
        let view_of = |lead: &Lead| {
            lead.focus
                .clone()
                .filter(|_| self.plan.is_one_change && (lead.is_code || !self.plan.removes))
                .unwrap_or_else(|| lead.view.clone())
        };
        self.target = match (self.idle_writes, &candidates[..]) {
            _ if let Some(Duty::WritePart(part) | Duty::Erase(part)) = self.plan.duties.first() => Some(part.clone()),
            _ if let Some(Duty::Define(addition)) = self.plan.duties.first() => Some(addition.neighbour.clone()),
            (idle, _) if let Some(&suspect) = suspects.get(idle / 2).or(suspects.first()) => Some(suspect.clone()),
            (_, []) => None,
            (0 | 1, [first, ..]) => Some(view_of(first)),
            // Where the task singled out a part, a change to another file would be a wrong one.
            (_, [first, second, ..])
                if self.failure.is_none() && first.view.lines.is_none() && !(first.is_code && second.has_records) =>
            {
                Some(view_of(second))
            }
            (_, [first, ..]) => Some(first.view.clone()),
        };
        if let Some(target) = &self.target {
            self.views.retain(|view| view.path != target.path);
            self.views.insert(0, target.clone());
        }
    }

    /// The table that the open duty is about. It is not among the views, since it must not be offered for rewriting.
    pub(super) fn table(&self) -> Option<View> {
        let Some(Duty::Query(path, _)) = self.plan.duties.first() else { return None };
        let table = self.survey.as_ref()?.table.as_ref().filter(|table| table.path == *path)?;
        Some(View { path: path.clone(), lines: None, text: table.sample.clone() })
    }

    /// What comes with the task, likeliest first.
    pub fn opening_views(&self) -> Vec<View> {
        let leads = self.survey.iter().flat_map(|survey| &survey.leads);
        let pattern =
            leads.filter(|lead| Some(&lead.view) == self.target.as_ref()).find_map(|lead| lead.pattern.clone());
        let pattern = match self.plan.duties.first() {
            Some(Duty::Define(addition)) => addition.surroundings.clone(),
            _ => Vec::from_iter(pattern),
        };
        self.table().map_or_else(|| self.views.iter().cloned().chain(pattern).collect(), |table| vec![table])
    }
}
