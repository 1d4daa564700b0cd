import Adduce.Check.Masks

/-! Each operation on masks does to all rows what a loop would do to each. -/

namespace Adduce

@[simp] theorem testBit_without (mask other row : Nat) :
    (without mask other).testBit row = (mask.testBit row && !other.testBit row) := by
  simp only [without, Nat.testBit_xor, Nat.testBit_and]
  cases mask.testBit row <;> simp

theorem range_two_pow_succ (depth : Nat) :
    List.range (2 ^ (depth + 1))
      = List.range (2 ^ depth) ++ (List.range (2 ^ depth)).map (2 ^ depth + ·) := by
  rw [Nat.pow_succ, Nat.mul_two, List.range_add]

theorem rowsIn_eq (start mask depth : Nat) :
    rowsIn start mask depth = ((List.range (2 ^ depth)).filter mask.testBit).map (start + ·) := by
  induction depth generalizing start mask with
  | zero => cases h : mask.testBit 0 <;> simp [rowsIn, h, -Nat.testBit_zero]
  | succ depth ih =>
    rw [rowsIn]
    cases empty : Nat.beq mask 0
    · rw [cond_false, ih, ih, range_two_pow_succ, List.filter_append, List.map_append]
      congr 1
      · exact congrArg _ (List.filter_congr fun row h => by simp_all)
      · simp only [List.filter_map, List.map_map, Function.comp_def, Nat.add_assoc]
        exact congrArg _ (List.filter_congr fun row _ => by simp)
    · simp [Nat.eq_of_beq_eq_true empty]

@[simp] theorem Planes.code_nil (row : Nat) : code row [] = 0 := rfl

@[simp] theorem Planes.code_cons (row plane : Nat) (higher : Planes) :
    code row (plane :: higher) = (plane.testBit row).toNat + 2 * code row higher := by
  rw [Nat.toNat_testBit, ← Nat.shiftRight_eq_div_pow]
  rfl

theorem Planes.code_folded {half row : Nat} (h : row < half) (carry : Nat) (planes : Planes) :
    (planes.folded half carry).code row
      = planes.code row + planes.code (half + row) + (carry.testBit row).toNat := by
  induction planes generalizing carry with
  | nil => simp [folded]
  | cons plane higher ih =>
    simp only [folded, code_cons, ih, Nat.testBit_xor, Nat.testBit_or, Nat.testBit_and,
      Nat.testBit_shiftRight, Nat.testBit_mod_two_pow, h]
    cases plane.testBit row <;> cases plane.testBit (half + row) <;> cases carry.testBit row
      <;> simp <;> omega

theorem sum_map_add (f g : Nat → Nat) (rows : List Nat) :
    (rows.map fun row => f row + g row).sum = (rows.map f).sum + (rows.map g).sum := by
  induction rows <;> grind

theorem Planes.total_eq (planes : Planes) (depth : Nat) :
    planes.total depth = ((List.range (2 ^ depth)).map planes.code).sum := by
  induction depth generalizing planes with
  | zero => simp [total]
  | succ depth ih =>
    rw [total, ih, range_two_pow_succ, List.map_append, List.sum_append, List.map_map,
      ← sum_map_add]
    exact congrArg _ (List.map_congr_left fun row h => by simp [code_folded (List.mem_range.1 h)])

theorem Planes.code_masked (planes : Planes) (mask row : Nat) :
    code row (planes.map (· &&& mask)) = if mask.testBit row then planes.code row else 0 := by
  induction planes <;> cases h : mask.testBit row <;> simp_all

theorem Planes.total_masked (planes : Planes) (mask depth : Nat) :
    total (planes.map (· &&& mask)) depth
      = (((List.range (2 ^ depth)).filter mask.testBit).map planes.code).sum := by
  simp only [total_eq, code_masked]
  induction List.range (2 ^ depth) <;> grind

theorem Planes.total_mask (mask depth : Nat) :
    total [mask] depth = ((List.range (2 ^ depth)).filter mask.testBit).length := by
  simp only [total_eq]
  induction List.range (2 ^ depth) with
  | nil => rfl
  | cons row _ ih => cases h : mask.testBit row <;> simp_all <;> omega

theorem Planes.dot_eq (planes other : Planes) (mask depth : Nat) :
    dot other mask depth planes
      = (((List.range (2 ^ depth)).filter mask.testBit).map fun row =>
        planes.code row * other.code row).sum := by
  induction planes with
  | nil => simp [dot, List.map_const']
  | cons plane higher ih =>
    rw [dot, ih, total_masked]
    clear ih
    induction List.range (2 ^ depth) with
    | nil => rfl
    | cons row _ ih =>
      cases h : mask.testBit row <;> cases h' : plane.testBit row <;> simp [h, h'] at ih ⊢ <;> grind

theorem Planes.code_lt (planes : Planes) (row : Nat) : planes.code row < 2 ^ planes.length := by
  induction planes with
  | nil => simp
  | cons plane _ _ => have := Bool.toNat_le (plane.testBit row); simp [Nat.pow_succ]; omega

theorem Planes.code_div (planes : Planes) (row bit : Nat) :
    planes.code row / 2 ^ bit
      = 2 * (planes.code row / 2 ^ (bit + 1)) + ((planes.getD bit 0).testBit row).toNat := by
  induction planes generalizing bit with
  | nil => simp
  | cons plane higher ih =>
    have := Bool.toNat_le (plane.testBit row)
    have half : code row (plane :: higher) / 2 = code row higher := by simp only [code_cons]; omega
    cases bit with
    | zero => simp only [Nat.zero_add, Nat.pow_one, half]; simp; omega
    | succ bit =>
      rw [Nat.pow_succ' (n := bit + 1), ← Nat.div_div_eq_div_mul, Nat.pow_succ' (n := bit),
        ← Nat.div_div_eq_div_mul, half, ih bit, Nat.pow_succ']
      rfl

def CodeTest.Honest (test : CodeTest) : Prop :=
  ∀ low code high, test.steady low high → low ≤ code → code ≤ high → test.run code = test.run low

theorem CodeTest.honest_unless_steady {run} : CodeTest.Honest { run } := by rintro _ _ _ ⟨⟩

/-- `passed` is the rows of `mask` for which `result` is true, and it is defined for them all. -/
def Sifts (mask passed : Mask) (result : Nat → Option Bool) : Prop :=
  ∀ row, if mask.testBit row then result row = some (passed.testBit row)
    else passed.testBit row = false

theorem Sifts.at {mask passed : Mask} {result row} (h : Sifts mask passed result)
    (among : mask.testBit row) : result row = some (passed.testBit row) := by
  simpa [among] using h row

theorem Sifts.congr {mask passed : Mask} {f g} (h : Sifts mask passed f)
    (same : ∀ row, mask.testBit row → f row = g row) : Sifts mask passed g := by
  intro row
  have := h row
  split <;> simp_all

theorem Sifts.whole {mask passed : Mask} {result : Nat → Option Bool} {one : Option Bool}
    (same : ∀ row, mask.testBit row → result row = one)
    (h : one.map (cond · mask 0) = some passed) :
    Sifts mask passed result := by
  obtain ⟨truth, rfl, rfl⟩ := Option.map_eq_some_iff.1 h
  intro row
  cases truth <;> split <;> simp_all

theorem Sifts.empty {mask : Mask} {result} (h : Nat.beq mask 0) : Sifts mask 0 result := by
  simp [Sifts, Nat.eq_of_beq_eq_true h]

theorem Sifts.union {mask side low high : Mask} {result}
    (a : Sifts (without mask side) low result) (b : Sifts (mask &&& side) high result) :
    Sifts mask (low ||| high) result := by
  intro row
  have a := a row
  have b := b row
  cases h : mask.testBit row <;> cases h' : side.testBit row <;> simp_all

theorem Planes.sift_sifts {planes : Planes} {test : CodeTest} (honest : test.Honest)
    {leading mask bits passed}
    (begins : ∀ row, mask.testBit row → planes.code row / 2 ^ bits = leading)
    (h : planes.sift test leading mask bits = some passed) :
    Sifts mask passed fun row => test.run (planes.code row) := by
  induction bits generalizing leading mask passed with
    simp only [sift, cond_eq_ite (Nat.beq ..), cond_eq_ite (test.steady ..)] at h
  | zero =>
    split at h
    · cases h; exact .empty ‹_›
    · exact .whole (fun row among => by simp [← begins row among]) h
  | succ fewer ih =>
    split at h
    · cases h; exact .empty ‹_›
    split at h
    next steady =>
      refine .whole (fun row among => honest _ _ _ steady ?_ ?_) h <;> rw [← begins row among]
      · exact Nat.div_mul_le_self ..
      · exact Nat.le_of_lt ((Nat.div_lt_iff_lt_mul (Nat.two_pow_pos _)).1 (Nat.lt_succ_self _))
    next =>
      simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
      obtain ⟨low, lowSifted, high, highSifted, rfl⟩ := h
      refine .union (ih ?_ lowSifted) (ih ?_ highSifted) <;> intro row among <;> rw [code_div]
        <;> simp_all

theorem Planes.passing_sifts {planes : Planes} {test : CodeTest} (honest : test.Honest)
    {mask passed} (h : planes.passing test mask = some passed) :
    Sifts mask passed fun row => test.run (planes.code row) :=
  sift_sifts honest (fun row _ => Nat.div_eq_of_lt (planes.code_lt row)) h

theorem Planes.under_spec {planes : Planes} {limit mask low}
    (h : planes.under limit mask = some low)
    (row : Nat) : low.testBit row = (mask.testBit row && planes.code row < limit) := by
  have := passing_sifts (fun low code high => by grind) h row
  grind

end Adduce
