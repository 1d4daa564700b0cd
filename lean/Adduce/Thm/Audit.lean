import Adduce.Thm.Fast
import Adduce.Thm.Root

/-! The build fails if one of the promises of docs/trust.md rests on an axiom beyond Lean's own. -/

namespace Adduce

def promises := (
  PLift.up @verified_descends_from_attestation,
  PLift.up @verified_is_true,
  PLift.up @conclusion_never_outranks_a_premise,
  PLift.up @lifted_is_permitted,
  PLift.up @accepted_claim_is_derivable,
  PLift.up @fast_equals_spec,
  PLift.up @root_is_enclosed,
  PLift.up @certified_by_recomputing,
  PLift.up @certified_if_attested)

/-- info: 'Adduce.promises' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms promises

end Adduce
