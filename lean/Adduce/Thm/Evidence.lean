import Adduce.Spec.Kernel
import Adduce.Thm.Goal

/-! What a grade promises. -/

namespace Adduce

theorem Grade.le_trans {a b c : Grade} : a ≤ b → b ≤ c → a ≤ c := Nat.le_trans
theorem Grade.le_refl (a : Grade) : a ≤ a := Nat.le_refl _
theorem Grade.min_le_left (a b : Grade) : min a b ≤ a := by cases a <;> cases b <;> decide
theorem Grade.min_le_right (a b : Grade) : min a b ≤ b := by cases a <;> cases b <;> decide

theorem weakest_le {α : Type} (gradeOf : α → Grade) {items : List α} {item : α} (h : item ∈ items) :
    weakest (items.map gradeOf) ≤ gradeOf item := by
  induction h with
  | head => exact Grade.min_le_left ..
  | tail _ _ ih => exact Grade.le_trans (Grade.min_le_right ..) ih

variable {source : Source} {grade : Grade} {claim : Claim}

/-- A step that a derivation rests on, with its grade. -/
structure Ancestor where
  grade : Grade
  claim : Claim
  isAttestation : Bool := false
  isAssumption : Bool := false

/-- Every step of a derivation, its last included. -/
def Evidence.ancestors {grade claim} : Evidence source grade claim → List Ancestor
  | .attest .. => [{ grade, claim, isAttestation := true }]
  | .assume .. => [{ grade, claim, isAssumption := true }]
  | .lift premise _ | .downgrade _ premise => { grade, claim } :: premise.ancestors
  | .compute facts _ premises _ =>
    { grade, claim } :: facts.attach.flatMap fun ⟨fact, h⟩ => (premises fact h).ancestors
  | .cases _ branches _ premises _ _ =>
    { grade, claim } :: branches.attach.flatMap fun ⟨branch, h⟩ => (premises branch h).ancestors

/-- **A conclusion never outranks its weakest premise**, however far back. -/
theorem conclusion_never_outranks_a_premise (evidence : Evidence source grade claim) :
    ∀ ancestor ∈ evidence.ancestors, grade ≤ ancestor.grade := by
  induction evidence with simp only [Evidence.ancestors, List.forall_mem_cons, Grade.le_refl,
    true_and]
  | attest | assume => simp
  | lift _ _ ih => exact ih
  | downgrade _ _ ih => exact fun a h => Grade.le_trans (Grade.min_le_right ..) (ih a h)
  | compute _ _ _ _ ih | cases _ _ _ _ _ _ ih =>
    intro ancestor h
    obtain ⟨⟨premise, among⟩, _, h⟩ := List.mem_flatMap.1 h
    exact Grade.le_trans (weakest_le _ among) (ih premise among ancestor h)

theorem assumption_is_at_most_plausible (evidence : Evidence source grade claim) :
    ∀ ancestor ∈ evidence.ancestors, ancestor.isAssumption → ancestor.grade ≤ .plausible := by
  induction evidence <;> simp only [Evidence.ancestors] <;> grind [Grade.min_le_right]

theorem Evidence.has_a_leaf (evidence : Evidence source grade claim) :
    ∃ leaf ∈ evidence.ancestors, leaf.isAttestation ∨ leaf.isAssumption := by
  induction evidence with simp only [Evidence.ancestors]
  | attest | assume => simp
  | lift _ _ ih | downgrade _ _ ih => grind
  | compute facts nonempty _ _ ih =>
    have ⟨fact, among⟩ := List.exists_mem_of_ne_nil facts nonempty
    have ⟨leaf, h, isLeaf⟩ := ih fact among
    exact ⟨leaf, .tail _ (List.mem_flatMap.2 ⟨⟨fact, among⟩, List.mem_attach .., h⟩), isLeaf⟩
  | cases first _ among _ _ _ ih =>
    have ⟨leaf, h, isLeaf⟩ := ih first among
    exact ⟨leaf, .tail _ (List.mem_flatMap.2 ⟨⟨first, among⟩, List.mem_attach .., h⟩), isLeaf⟩

/-- **Verified evidence descends from an attestation**, and from no assumption. -/
theorem verified_descends_from_attestation (evidence : Evidence source .verified claim) :
    (∃ ancestor ∈ evidence.ancestors, ancestor.isAttestation)
      ∧ ∀ ancestor ∈ evidence.ancestors, ¬ancestor.isAssumption := by
  have unassumed : ∀ ancestor ∈ evidence.ancestors, ¬ancestor.isAssumption := fun a h assumed =>
    absurd (Grade.le_trans (conclusion_never_outranks_a_premise evidence a h)
      (assumption_is_at_most_plausible evidence a h assumed)) (by decide)
  have ⟨leaf, h, isLeaf⟩ := evidence.has_a_leaf
  exact ⟨⟨leaf, h, isLeaf.resolve_right (unassumed leaf h)⟩, unassumed⟩

theorem lookUp_within {facts : List Fact} {ask : Oracle}
    (true : ∀ fact ∈ facts, ask fact.query = .ok fact.value) : (lookUp facts).Within ask := by
  intro query value h
  unfold lookUp at h
  cases found : facts.find? (·.query.identical query) with
  | none => simp [found] at h
  | some fact =>
    rw [found] at h
    rw [← Expr.eq_of_identical (List.find?_some found :),
      true fact (List.mem_of_find?_eq_some found)]
    exact h

theorem supported_is_true (evidence : Evidence source grade claim) (high : .supported ≤ grade) :
    claim.Holds source := by
  induction evidence with
  | attest _ replied => exact replied
  | lift _ _ ih => exact ih high
  | assume => exact absurd (Grade.le_trans high (Grade.min_le_right ..)) (by decide)
  | downgrade _ _ ih => exact ih (Grade.le_trans high (Grade.min_le_right ..))
  | compute facts nonempty _ computed ih =>
    have true fact among := ih fact among (Grade.le_trans high (weakest_le _ among))
    have ⟨first, among⟩ := List.exists_mem_of_ne_nil facts nonempty
    have ⟨table, read, _⟩ := true first among
    refine ⟨table, read, compute_mono (lookUp_within fun fact among => ?_) computed⟩
    have ⟨_, _, _⟩ := true fact among
    grind
  | cases first branches among _ agree cover ih =>
    have true branch among := ih branch among (Grade.le_trans high (weakest_le _ among))
    have ⟨table, read, found⟩ := true first among
    refine ⟨⟨table, List.mem_of_getElem? read, found⟩, fun other isReading => ?_⟩
    obtain ⟨reading, exists_, rfl⟩ := List.getElem_of_mem isReading
    obtain ⟨branch, among, rfl⟩ := cover reading exists_
    have ⟨_, _, _⟩ := true branch among
    exact ⟨branch.value, by grind, agree branch among⟩

/-- **What is verified is true of the table.** -/
theorem verified_is_true (evidence : Evidence source .verified claim) : claim.Holds source :=
  supported_is_true evidence (by decide)

/-- **No lift, no answer**: above plausible, every world fact has its lifts in the catalog. -/
theorem lifted_is_permitted (evidence : Evidence source grade claim) (high : .supported ≤ grade) :
    ∀ reading query value, claim = .lifted reading query value → source.permits query := by
  induction evidence with
  | assume => exact absurd (Grade.le_trans high (Grade.min_le_right ..)) (by decide)
  | downgrade _ _ ih => exact ih (Grade.le_trans high (Grade.min_le_right ..))
  | _ => grind

end Adduce
