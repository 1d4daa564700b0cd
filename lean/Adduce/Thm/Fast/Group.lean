import Adduce.Thm.Fast.Summary

/-! Taking out the first row's group, again and again, gives the groups of the Spec in their
order. -/

namespace Adduce

variable {packed : Packed}

theorem Scalar.same_self (a : Scalar) : a.same a := by cases a <;> simp [same, Text.same]

def Packed.Probed (packed : Packed) (keys : List Probe) : Prop :=
  ∀ key ∈ keys, ∃ expr, packed.probe expr = some key

theorem allPassing_spec {test mask keys passed} (probed : packed.Probed keys)
    (h : allPassing test mask keys = some passed) :
    (∀ key ∈ keys, (key.passing (test key) mask).isSome)
      ∧ ∀ row, passed.testBit row
      = (mask.testBit row && keys.all fun key => test key (key.at row) == some true) := by
  induction keys generalizing passed with
  | nil => cases h; simp
  | cons key others ih =>
    simp only [allPassing, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
    obtain ⟨own, passing, rest, later, ⟨⟩⟩ := h
    have ⟨defined, bits⟩ := ih (fun key among => probed key (.tail _ among)) later
    have ⟨_, isProbe⟩ := probed key (.head _)
    refine ⟨by simpa [passing] using defined, fun row => ?_⟩
    have := (Packed.probe_passing isProbe passing).2 row
    cases _ : mask.testBit row <;> simp_all

def keyRow (keys : List Probe) (row : Nat) : Row := ⟨keys.map (·.at row), row⟩

theorem sameCells_keyRow (keys : List Probe) (a b : Nat) :
    sameCells (keyRow keys a).cells (keyRow keys b).cells = keys.all fun key =>
    (key.at a).value.same (key.at b).value := by
  simp only [sameCells, keyRow]
  induction keys <;> simp_all [List.isEqv]

/-- For any items that stand for rows, and are the `same` when their keys are. -/
theorem Packed.groups_eq {α : Type} {item : Nat → α} {same : α → α → Bool} {keys}
    (probed : packed.Probed keys) (agrees : ∀ a b, same (item a) (item b) = keys.all fun key =>
    (key.at a).value.same (key.at b).value)
    {fuel mask groups} (h : packed.groups keys mask fuel = some groups) {enough : Nat}
    (fits : (packed.rows mask).length ≤ enough) :
    classes.go same enough ((packed.rows mask).map item)
      = groups.map fun (first, members) => (item first, (packed.rows members).map item) := by
  induction fuel generalizing mask groups enough with
  | zero => cases h
  | succ fuel ih =>
    rw [Packed.groups] at h
    cases isRows : packed.rows mask with simp only [isRows, List.head?] at h
    | nil => cases h; cases enough <;> rfl
    | cons first rest =>
      simp only [Option.bind_eq_bind, Option.bind_eq_some_iff] at h
      obtain ⟨members, passing, later, isLater, ⟨⟩⟩ := h
      let alike row := keys.all fun key => (key.at first).value.same (key.at row).value
      have self : alike first := by simp [alike, Scalar.same_self]
      have bits row : members.testBit row = (mask.testBit row && alike row) := by
        simpa using (allPassing_spec probed passing).2 row
      have inside := rows_filter (packed := packed) bits
      have outside := rows_filter (packed := packed) (mask := mask) (part := without mask members)
        (keeps := (!alike ·)) fun row => by cases _ : mask.testBit row <;> simp_all
      simp only [isRows, List.filter_cons, self, Bool.not_true, if_true, Bool.false_eq_true,
        if_false]
        at inside outside
      rw [isRows] at fits
      obtain ⟨fewer, rfl⟩ : ∃ fewer, enough = fewer + 1 := ⟨enough - 1, by grind⟩
      have later := ih isLater (enough := fewer) (by grind [List.length_filter_le])
      simp only [List.map_cons, classes.go, ← later]
      simp [outside, inside, List.filter_map, Function.comp_def, agrees, alike]

theorem appendColumns_keys (rows : List Nat) (before : Nat → List Cell) (keys : List Probe) :
    appendColumns (rows.map fun row => ⟨before row, row⟩) (keys.map fun key => rows.map key.at)
      = rows.map fun row => ⟨before row ++ keys.map (·.at row), row⟩ := by
  induction keys generalizing before with
  | nil => simp [appendColumns]
  | cons key others ih => simpa [appendColumns] using ih fun row => before row ++ [key.at row]

theorem map_some_of_mapM {α β : Type} {f : α → Option β} {items : List α} {found : List β}
    (h : items.mapM f = some found) : found.map some = items.map f := by
  induction items generalizing found with
  | nil => cases h; rfl
  | cons item rest ih =>
    simp only [List.mapM_cons, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
    obtain ⟨x, first, xs, others, ⟨⟩⟩ := h
    simp [first, ih others]

theorem Packed.table_groups {exprs : List Expr} {keys mask filled fuel groups} (scope : Scope)
    (isKeys : exprs.mapM packed.probe = some keys) (nonempty : keys ≠ [])
    (isFilled : allPassing isFilledKey mask keys = some filled)
    (isGroups : packed.groups keys filled fuel = some groups) :
    (packed.only mask).groups (exprs.map (·.denote.argument scope))
      = .done (groups.map fun (first, members) =>
        (keyRow keys first, (packed.only members).rows)) := by
  have paired := map_some_of_mapM isKeys
  have probed : packed.Probed keys := fun key among =>
    have ⟨expr, _, h⟩ := List.mem_map.1 (paired ▸ List.mem_map_of_mem among)
    ⟨expr, h⟩
  have ⟨defined, bits⟩ := allPassing_spec probed isFilled
  have passing {expr key} (isProbe : packed.probe expr = some key) (among : key ∈ keys) :=
    probe_passing isProbe (Option.some_get (defined key among)).symm
  have plain key (among : key ∈ keys) row (inMask : mask.testBit row) :
      (key.at row).IsPlain key.column.dictionary.hasCode := by
    have := (passing (probed key among).choose_spec among).2.at inMask
    simp_all [isFilledKey]
  have blank : (packed.only mask).blanked = (packed.rows mask).map (⟨[], ·⟩) := by
    simp [Table.blanked, only, Packed.row]
  have known : requireKnown (((packed.rows mask).map (keyRow keys)).flatMap (·.cells))
    = .ok () := by
    rw [requireKnown, List.find?_eq_none.2]
    simp only [List.mem_flatMap, List.mem_map]
    rintro _ ⟨_, ⟨row, among, rfl⟩, isCell⟩
    obtain ⟨key, isKey, rfl⟩ := List.mem_map.1 isCell
    simp [(plain key isKey row (in_mask among)).1]
  have kept : packed.rows filled
      = (packed.rows mask).filter fun row => !(keyRow keys row).cells.any (·.value.isMissing) := by
    refine rows_filter fun row => ?_
    have := fun key among => plain key among row
    cases inMask : mask.testBit row <;> rw [bits, inMask, Bool.eq_iff_iff]
      <;> simp +contextual [keyRow, isFilledKey]
    grind
  rw [Table.groups, if_neg (by cases exprs <;> simp_all), Run.each_map,
    Run.each_of_mapM (fun key => (packed.rows mask).map key.at) isKeys]
  · have keyed : appendColumns (packed.only mask).blanked
        (keys.map fun key => (packed.rows mask).map key.at)
        = (packed.rows mask).map (keyRow keys) :=
      blank ▸ appendColumns_keys _ (fun _ => []) keys
    simp only [Run.bind_eq, Run.done_bind, keyed, known]
    have classed := groups_eq (item := fun row => (keyRow keys row, packed.row row))
      (same := (sameCells ·.1.cells ·.1.cells)) probed (sameCells_keyRow keys) isGroups
        (Nat.le_refl _)
    rw [kept] at classed
    simp [only, List.zip_map', List.filter_map, classes, Function.comp_def, classed]
  · intro expr among key isProbe
    have isKey : key ∈ keys := by
      simpa [← paired, isProbe] using List.mem_map_of_mem (f := packed.probe) among
    simp only [(passing isProbe isKey).1.onRows, Run.bind_eq, Run.done_bind]
    rw [comparable_plain _
      (List.forall_mem_map.2 fun row among => plain key isKey row (in_mask among))]
    rfl

theorem Packed.groupCell_eq {members summary cell} {scope : Scope}
    (source : scope.source = packed.only packed.kept)
    (h : packed.groupCell members summary = some cell) :
    orGap ((summary.denote.argument scope).onGroup (packed.only members)) = .done cell := by
  have fits : packed.Fits members { scope with members := packed.only members } := ⟨source, by simp⟩
  unfold groupCell at h
  split at h <;> cases h
  all_goals
    have gives := summary_gives fits ‹_›
    simp only [Denotation.argument]
    rw [gives]
    rfl

theorem Packed.grouped_gives {scope} (fits : packed.Fits none scope) {expr : Expr} {table}
    (h : packed.grouped expr = some table) : expr.Gives scope (.ok (.table table)) := by
  unfold grouped at h
  split at h <;> simp only [Option.bind_eq_bind, Option.bind_eq_some_iff,
    Option.ite_none_left_eq_some, reduceCtorEq] at h
  obtain ⟨keys, isKeys, nonempty, mask, selected, filled, isFilled, groups, isGroups, rows, isRows,
    ⟨⟩⟩ := h
  refine (selection_gives fits _ mask selected).next rfl fun cursor _ => ?_
  simp only [Op.onInput, Stage.apply, ← List.map_take, ← List.map_drop, Run.bind_eq, Run.done_bind,
    table_groups _ isKeys (by simpa using nonempty) isFilled isGroups, Run.each_map]
  rw [Run.each_of_mapM id isRows]
  · simp
  intro (first, members) _ row isRow
  obtain ⟨cells, isCells, ⟨⟩⟩ := Option.bind_eq_some_iff.1 isRow
  rw [Run.each_of_mapM id isCells]
  · simp [keyRow]
  · exact fun _ _ _ isCell => groupCell_eq (scope := scope.inside cursor) fits.source isCell

theorem Packed.listing_gives {scope} (fits : packed.Fits none scope) {expr : Expr} {part}
    (h : packed.listing expr = some part) : expr.Gives scope (.ok (.part part)) := by
  unfold listing at h
  split at h <;> simp only [Option.bind_eq_bind, Option.bind_eq_some_iff,
    Option.ite_none_left_eq_some, reduceCtorEq] at h
  rename_i which _ argument
  obtain ⟨lists, key, isProbe, mask, selected, filled, isFilled, groups, isGroups, ⟨⟩⟩ := h
  refine (selection_gives fits _ mask selected).next rfl fun _ _ => ?_
  have probed : packed.Probed [key] := by simpa [Probed] using ⟨_, isProbe⟩
  have ⟨defined, bits⟩ := allPassing_spec probed isFilled
  have ⟨reads, sifts⟩ := probe_passing isProbe (Option.some_get (defined key (.head _))).symm
  have plain row (inMask : mask.testBit row) :
      (key.at row).IsPlain key.column.dictionary.hasCode := by
    have := sifts.at inMask
    simp_all [isFilledKey]
  have kept : packed.rows filled = (packed.rows mask).filter fun row =>
    !(key.at row).value.isMissing :=
    rows_filter fun row => by
      cases inMask : mask.testBit row <;> simp [bits, inMask, isFilledKey, plain row]
  have plain row (among : row ∈ packed.rows filled) :=
    plain row (in_mask (List.mem_filter.1 (kept ▸ among)).1)
  have tallied : tally ((packed.rows filled).map key.at)
      = .ok (groups.map fun (first, members) => (key.at first, packed.count members)) := by
    rw [tally, comparable_plain _ (List.forall_mem_map.2 plain)]
    simp only [bind, Except.bind, requireKnown, classes]
    rw [List.find?_eq_none.2 (List.forall_mem_map.2 fun row h => by simp [(plain row h).1]),
      groups_eq probed (by simp) isGroups (by simp)]
    simp only [List.map_map, Function.comp_def, List.length_map, count_eq]
    rfl
  simp only [Op.onInput, List.map, Summary.apply, Argument.present, reads.onRows, Run.bind_eq,
    Run.done_bind]
  simp only [only, List.zip_map', List.filter_map, Run.pure_eq, Run.done_bind, List.map_map,
    Function.comp_def, ← kept]
  obtain rfl | rfl : which = .distinct ∨ which = .mode := by grind
  all_goals simp [Summary.ofCells, tallied, Functor.map, Except.map, Function.comp_def]

end Adduce
