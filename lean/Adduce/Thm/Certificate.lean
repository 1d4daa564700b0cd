import Adduce.Check.Certificate
import Adduce.Thm.Evidence

/-! The checker accepts only what the rules derive. -/

namespace Adduce

variable {source : Source} {tool : Tool}

structure Tool.Reads (tool : Tool) (source : Source) : Prop where
  catalog : tool.catalog = source.catalog
  readings : tool.readings = source.readings.length
  confirms : ∀ reading query value, tool.confirms reading query value →
    (Claim.stored reading query value).Holds source

/-- There is evidence for the conclusion, if there is a conclusion. -/
def Derivable (source : Source) (conclusion : Option Conclusion) : Prop :=
  ∀ grade claim, conclusion = some (grade, claim) → Nonempty (Evidence source grade claim)

theorem Derivable.none : Derivable source none := by rintro _ _ ⟨⟩

theorem Derivable.of {grade claim} (evidence : Evidence source grade claim) :
    Derivable source (some (grade, claim)) := by
  rintro _ _ ⟨⟩
  exact ⟨evidence⟩

theorem Derivable.when {condition : Prop} [Decidable condition] {conclusion}
    (h : condition → Derivable source conclusion) :
    Derivable source (if condition then conclusion else .none) := by
  split
  · exact h ‹_›
  · exact .none

theorem eq_of_yields {result value} (h : yields result value) : result = .ok value := by
  cases result <;> simp_all [yields]

theorem checkCompute_derivable {premises goal value} (h : ∀ p ∈ premises, Derivable source p) :
    Derivable source (checkCompute premises goal value) := by
  unfold checkCompute
  split
  · refine .when fun ⟨length, computed⟩ => .of (.compute _ ?_ ?_ (eq_of_yields computed))
    · exact List.ne_nil_of_length_pos (length ▸ Nat.succ_pos _)
    · refine fun fact among => Classical.choice ?_
      have ⟨premise, among, isFact⟩ := List.mem_filterMap.1 among
      refine h premise among _ _ ?_
      unfold asFact at isFact
      split at isFact
      · obtain ⟨rfl, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 isFact
        rfl
      · contradiction
  · exact .none

theorem checkCases_derivable {premises} (h : ∀ p ∈ premises, Derivable source p) :
    Derivable source (checkCases source.readings.length premises) := by
  unfold checkCases
  split
  next grade reading goal value others =>
    refine .when fun ⟨_, agree, cover⟩ =>
      .of (.cases ⟨grade, reading, value⟩ _ (.head _) ?_ (List.all_eq_true.1 agree) ?_)
    · refine fun branch among => Classical.choice ?_
      rcases List.mem_cons.1 among with rfl | among
      · exact h _ (.head _) _ _ rfl
      have ⟨premise, among, isBranch⟩ := List.mem_filterMap.1 among
      refine h premise (.tail _ among) _ _ ?_
      unfold asBranch at isBranch
      split at isBranch
      · obtain ⟨same, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 isBranch
        rw [Expr.eq_of_identical same]
      · contradiction
    · simpa only [List.all_eq_true, List.mem_range, List.any_eq_true, beq_iff_eq] using cover
  next => exact .none

theorem Step.conclusion_derivable (reads : tool.Reads source) {earlier : List Conclusion}
    (h : ∀ i : Nat, Derivable source earlier[i]?) (step : Step) :
    Derivable source (step.conclusion tool earlier) := by
  have all (premises : List Nat) : ∀ p ∈ premises.map (earlier[·]?), Derivable source p :=
    List.forall_mem_map.2 fun i _ => h i
  unfold Step.conclusion
  split
  · exact .when fun confirmed => .of (.attest _ (reads.confirms _ _ _ confirmed))
  · split
    next found =>
      have ⟨attested⟩ := h _ _ _ found
      exact .when fun ⟨permitted, _⟩ => .of (.lift attested (reads.catalog ▸ permitted :))
    next => exact .none
  · exact checkCompute_derivable (all _)
  · exact reads.readings ▸ checkCases_derivable (all _)
  · exact .of (.assume ..)
  next premise _ =>
    cases found : earlier[premise]? with
    | none => exact .none
    | some _ => exact (h _ _ _ found).elim fun evidence => .of (.downgrade _ evidence)

theorem replay_derivable (reads : tool.Reads source) (steps : List Step) {earlier : List Conclusion}
    (h : ∀ i : Nat, Derivable source earlier[i]?) :
    Derivable source (replay tool earlier steps) := by
  induction steps generalizing earlier with
  | nil => rw [replay, List.getLast?_eq_getElem?]; exact h _
  | cons step later ih =>
    have next := step.conclusion_derivable reads h
    unfold replay
    split
    · refine .when fun _ => ih fun i grade claim found => ?_
      rcases List.mem_append.1 (List.mem_of_getElem? found) with old | new
      · exact (List.getElem?_of_mem old).elim fun j => h j _ _
      · exact next _ _ (by grind)
    · exact .none

/-- **The checker accepts only what the rules derive.** -/
theorem accepted_claim_is_derivable (reads : tool.Reads source) {steps goal value grade}
    (accepted : accepts tool steps goal value grade) :
    Nonempty (Evidence source grade (.outright goal value)) := by
  have last := replay_derivable reads steps (earlier := []) fun _ => .none
  have concluded : Derivable source (conclude tool steps) := by
    unfold conclude
    split
    · exact reads.readings ▸ checkCases_derivable (by simp_all)
    · exact last
  unfold accepts at accepted
  split at accepted
  next found =>
    obtain ⟨rfl, same, rfl⟩ := of_decide_eq_true accepted
    exact Expr.eq_of_identical same ▸ concluded _ _ found
  next => contradiction

theorem certified_of_accepted (reads : tool.Reads source) {steps goal value grade}
    (accepted : accepts tool steps goal value grade ∧ .supported ≤ grade) :
    Certified source goal value grade :=
  have ⟨evidence⟩ := accepted_claim_is_derivable reads accepted.1
  ⟨⟨evidence⟩, supported_is_true evidence accepted.2⟩

def AllAttested (source : Source) : List (Nat × Expr × Value) → Prop
  | [] => True
  | (reading, query, value) :: rest =>
    (Claim.stored reading query value).Holds source ∧ AllAttested source rest

theorem AllAttested.holds {attested reading query value} (all : AllAttested source attested)
    (among : (reading, query, value) ∈ attested) :
    (Claim.stored reading query value).Holds source := by
  induction among with
  | head => exact all.1
  | tail _ _ ih => exact ih all.2

/-- For a table too large to recompute: the answer follows if the attestations are true. -/
theorem certified_if_attested {catalog count} {readings : List Table} (steps : List Step)
    (attested : List (Nat × Expr × Value)) {goal value grade}
    (accepted : accepts (.trusting catalog count attested) steps goal value grade
      ∧ .supported ≤ grade)
    (counted : count = readings.length) (true : AllAttested ⟨catalog, readings⟩ attested) :
    Certified ⟨catalog, readings⟩ goal value grade := by
  refine certified_of_accepted (source := ⟨catalog, readings⟩)
    (tool := .trusting catalog count attested) ⟨rfl, counted, ?_⟩ accepted
  intro reading query value listed
  obtain ⟨⟨r, q, v⟩, among, found⟩ := List.any_eq_true.1 listed
  obtain ⟨rfl, same, rfl⟩ := of_decide_eq_true found
  exact Expr.eq_of_identical same ▸ true.holds among

end Adduce
