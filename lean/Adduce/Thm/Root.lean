import Adduce.Spec.Scalar

namespace Adduce

/-- **A root is checked by bounds on its square**, so the way it is guessed need not be trusted. -/
theorem root_is_enclosed {x low high : Rat} (h : rootBounds x = .ok (low, high)) :
    0 ≤ low ∧ low ≤ high ∧ low * low ≤ x ∧ x ≤ high * high := by
  unfold rootBounds at h
  extract_lets _ _ below above at h
  clear_value above below
  split at h <;> cases h
  assumption

end Adduce
