import Adduce.Check.Certificate
import Adduce.Check.Masks

/-! The packed evaluator. It works out as much of the start of a pipeline as it can on masks, and
leaves the rest to the Spec. It need not be trusted: `fast_equals_spec` is its proof. -/

namespace Adduce

namespace Packed

variable (packed : Packed)

def rows (mask : Mask) : List Nat := rowsIn 0 mask packed.depth

def count (mask : Mask) : Nat := Planes.total [mask] packed.depth

def names : List Str := packed.columns.map (·.name)

def only (mask : Mask) : Table :=
  { columns := packed.names, rows := (packed.rows mask).map packed.row }

def column? (name : Str) : Option Column := (packed.names.idxOf? name).bind (packed.columns[·]?)

end Packed

def Scale.cell (scale : Scale) (code : Nat) : Cell :=
  { value := .quantity scale.kind (scale.amount code) }

/-! ## Expressions that read one cell -/

/-- What an expression makes of a cursor that holds the cell of `name`, if it reads nothing else. -/
def Expr.onCell (name : Str) : Expr → Option Meaning := Expr.fold fun op _ below =>
  match op with
  | .literal value => some fun _ _ => .done value
  | .column own =>
    if own = name then some fun cursor _ => .done (.one (cursor.cells.getD 0 .missing)) else none
  | .function _ | .and | .or | .isIn | .ifThenElse => (below.mapM id).map op.combine
  | _ => none

/-- The amounts at which a condition on a column of quantities can change, if they are plain. -/
def Expr.landmarks : Expr → Option (List Rat)
  | .node (.function .isMissing) [.node (.column _) _] => some []
  | .node (.function (.compare _))
      [.node (.column _) _, .node (.literal (.one ⟨.quantity _ a, _⟩)) _] => some [a]
  | .node (.function .between) [.node (.column _) _, .node (.literal (.one ⟨.quantity _ a, _⟩)) _,
      .node (.literal (.one ⟨.quantity _ b, _⟩)) _] => some [a, b]
  | _ => none

structure Probe where
  column : Column
  meaning : Meaning
  landmarks : Option (List Rat)

def Packed.probe (packed : Packed) (expr : Expr) : Option Probe := do
  let name ← expr.columnsNamed.head?
  return ⟨← packed.column? name, ← expr.onCell name, expr.landmarks⟩

/-- Gives up on a refusal or an open choice. -/
def Probe.of (probe : Probe) (cell : Cell) : Option Cell :=
  match probe.meaning.cell ⟨0, [cell]⟩ with
  | .done result => some result
  | _ => none

def Probe.at (probe : Probe) (row : Nat) : Cell := (probe.of (probe.column.cell row)).getD .missing

def Probe.passing (probe : Probe) (test : Cell → Option Bool) (mask : Mask) : Option Mask := do
  let { onScale, scale, dictionary, planes, .. } := probe.column
  let steady (low high : Nat) :=
    probe.landmarks.any (·.all fun amount =>
      amount < scale.amount low || scale.amount high < amount)
  let listed ← planes.passing { run := fun code => (probe.of (dictionary.get code)).bind test }
    (without mask onScale)
  let scaled ← planes.passing { run := fun code => (probe.of (scale.cell code)).bind test, steady }
    (mask &&& onScale)
  return listed ||| scaled

/-! ## Filters -/

def truthOf : Cell → Option Bool
  | ⟨.boolean truth, none⟩ => some truth
  | _ => none

/-- Among the rows of `mask`, the result has those that meet the condition. -/
def Packed.meeting (packed : Packed) (mask : Mask) : Expr → Option Mask
  | .node .and [a, b] => return (← packed.meeting mask a) &&& (← packed.meeting mask b)
  | .node .or [a, b] => return (← packed.meeting mask a) ||| (← packed.meeting mask b)
  | .node (.function .not) [a] => return without mask (← packed.meeting mask a)
  | condition => do (← packed.probe condition).passing truthOf mask

/-- The rows that a chain of `where` stages keeps. `members` is the current group, if any. -/
def Packed.selection (packed : Packed) (members : Option Mask) : Expr → Option Mask
  | .node .rows _ => some packed.kept
  | .node .members _ => members
  | .node (.stage (.filter .meeting)) [input, condition] => do
    let mask ← packed.selection members input
    return mask &&& (← packed.meeting mask condition)
  | _ => none

/-! ## Summaries -/

/-- The rows of `mask` that are on the column's scale, provided that the others are all missing. -/
def Column.filled (column : Column) (mask : Mask) : Option Mask := do
  let _ ← column.planes.passing
    { run := fun code => if (column.dictionary.get code).value.isMissing then some false else none }
    (without mask column.onScale)
  return mask &&& column.onScale

/-- The highest (`down`) or lowest code among the rows of `mask`. -/
def Packed.extreme (packed : Packed) (planes : Planes) (direction : Direction) (mask : Mask) :
    Option Nat := do
  let row ← (packed.rows (mask &&& planes.peak direction mask)).head?
  let best := planes.code row
  let within (code : Nat) : Bool := if direction = .down then code ≤ best else best ≤ code
  let _ ← planes.passing
    { run := fun code => if within code then some true else none
      steady := fun low high => within low && within high } mask
  return best

def Packed.sum (packed : Packed) (column : Column) (mask : Mask) : Scalar :=
  let codes := Planes.total (column.planes.map (· &&& mask)) packed.depth
  .quantity column.scale.kind
    (mkRat (packed.count mask * column.scale.least + codes) column.scale.denominator)

def Packed.sumOfProducts (packed : Packed) (a b : Column) (mask : Mask) : Scalar :=
  let total (column : Column) : Int := Planes.total (column.planes.map (· &&& mask)) packed.depth
  .number <| mkRat
    (packed.count mask * a.scale.least * b.scale.least + a.scale.least * total b
      + b.scale.least * total a + Planes.dot b.planes mask packed.depth a.planes)
    (a.scale.denominator * b.scale.denominator)

def Packed.variance (packed : Packed) (column : Column) (mask : Mask) (freedom : Nat) :
    Result Scalar := do
  if freedom = 0 then return .missing
  let sum := packed.sum column mask
  let correction := (sum.multiply sum).divide (.number (packed.count mask))
  let deviation := correction >>= (packed.sumOfProducts column column mask).subtract
  (← deviation.map (·.larger (.number 0))).divide (.number freedom)

/-- The code that has `below` others before it, when those of `mask` are put in order. -/
def Packed.nth (packed : Packed) (planes : Planes) (below : Nat) (mask : Mask) : Option Nat := do
  let code := planes.nth packed.depth below mask 0 planes.length
  let less ← planes.under code mask
  let atMost ← planes.under (code + 1) mask
  if packed.count less ≤ below ∧ below < packed.count atMost then some code else none

def Packed.median (packed : Packed) (column : Column) (mask : Mask) : Option Scalar := do
  let low ← packed.nth column.planes ((packed.count mask - 1) / 2) mask
  let high ← packed.nth column.planes (packed.count mask / 2) mask
  if column.scale.denominator = 0 then none
  else return .quantity column.scale.kind ((column.scale.amount low + column.scale.amount high) / 2)

/-- Of some rows, at least one, that are all on the column's scale. -/
def Packed.statistic (packed : Packed) (column : Column) (mask : Mask) (which : Statistic) :
    Option (Result Scalar) :=
  let adds := column.scale.kind = .number ∨ column.scale.kind = .duration
  let extreme (direction : Direction) :=
    (packed.extreme column.planes direction mask).map fun code => .ok (column.scale.cell code).value
  let spread (lost : Nat) :=
    if column.scale.kind = .number then
      some (packed.variance column mask (packed.count mask - lost))
    else none
  match which with
  | .sum => if adds then some (.ok (packed.sum column mask)) else none
  | .mean =>
    if adds then some ((packed.sum column mask).divide (.number (packed.count mask))) else none
  | .min => extreme .up
  | .max => extreme .down
  | .median => (packed.median column mask).map .ok
  | .variance => spread 1
  | .stdev => (spread 1).map (· >>= Scalar.squareRoot)
  | .populationVariance => spread 0
  | .populationStdev => (spread 0).map (· >>= Scalar.squareRoot)

def Packed.ofColumn (packed : Packed) (column : Column) (mask : Mask) :
    Summary → Option (Result Part)
  | .count => some (.ok (countOf (packed.count mask)))
  | .statistic which =>
    if packed.count mask = 0 then some (.error .noRows)
    else (packed.statistic column mask which).map (· >>= fun value => defined { value })
  | _ => none

def Packed.summary (packed : Packed) (members : Option Mask) : Expr → Option (Result Part)
  | .node (.summary .count) [input] =>
    return .ok (countOf (packed.count (← packed.selection members input)))
  | .node (.summary which) [input, .node (.column name) _] => do
    let column ← packed.column? name
    packed.ofColumn column (← column.filled (← packed.selection members input)) which
  | .node (.summary (.statistic .sum))
      [input, .node (.function .multiply) [.node (.column x) _, .node (.column y) _]] => do
    let a ← packed.column? x
    let b ← packed.column? y
    let mask ← packed.selection members input
    if a.scale.kind = .number ∧ b.scale.kind = .number ∧ mask &&& a.onScale &&& b.onScale = mask
        ∧ packed.count mask ≠ 0 then
      return .ok (.one { value := packed.sumOfProducts a b mask })
    else none
  | _ => none

/-! ## Groups -/

/-- The rows of `mask` in which every key passes its test. -/
def allPassing (test : Probe → Cell → Option Bool) (mask : Mask) : List Probe → Option Mask
  | [] => some mask
  | key :: others => return (← key.passing (test key) mask) &&& (← allPassing test mask others)

def Dictionary.hasCode : Dictionary → Bool
  | .leaf cell => cell.value.isCode
  | .branch even odd => even.hasCode || odd.hasCode

/-- Known and without a unit, and not text among `codes` or a code among text. -/
def Cell.IsPlain (codes : Bool) (cell : Cell) : Prop :=
  cell.value.isUnknown = false ∧ cell.unit = none
    ∧ if codes then cell.asCode = cell else cell.value.isCode = false
  deriving Decidable

def isFilledKey (key : Probe) (cell : Cell) : Option Bool :=
  if cell.IsPlain key.column.dictionary.hasCode then some !cell.value.isMissing else none

/-- Each group's first row, and all its rows. -/
def Packed.groups (packed : Packed) (keys : List Probe) (mask : Mask) :
    (fuel : Nat) → Option (List (Nat × Mask))
  | 0 => none
  | fuel + 1 =>
    match (packed.rows mask).head? with
    | none => some []
    | some first => do
      let members ←
        allPassing (fun key cell => some ((key.at first).value.same cell.value)) mask keys
      return (first, members) :: (← packed.groups keys (without mask members) fuel)

def Packed.groupCell (packed : Packed) (members : Mask) (summary : Expr) : Option Cell :=
  match packed.summary members summary with
  | some (.ok (.one cell)) => some cell
  | some (.error .noRows) => some .missing
  | _ => none

def Packed.grouped (packed : Packed) : Expr → Option Table
  | .node (.stage (.group labels count)) (input :: arguments) => do
    let keys ← (arguments.take count).mapM packed.probe
    if keys.isEmpty then none else
    let filled ← allPassing isFilledKey (← packed.selection none input) keys
    let groups ← packed.groups keys filled (2 ^ packed.depth + 1)
    let rows ← groups.mapM fun (first, members) =>
      ((arguments.drop count).mapM (packed.groupCell members)).bind fun summaries =>
        some ⟨keys.map (·.at first) ++ summaries, first⟩
    return { columns := labels, rows }
  | _ => none

def Packed.listing (packed : Packed) : Expr → Option Part
  | .node (.summary which) [input, argument] => do
    if which ≠ .distinct ∧ which ≠ .mode then none else
    let key ← packed.probe argument
    let filled ← allPassing isFilledKey (← packed.selection none input) [key]
    let groups ← packed.groups [key] filled (2 ^ packed.depth + 1)
    let counts := groups.map fun (first, members) => (key.at first, packed.count members)
    return if which = .mode then .list (commonest counts) true else .list (counts.map (·.1)) false
  | _ => none

/-! ## Rankings -/

/-- The last position that a cut looks at, but for ties. -/
def Cut.reach : Cut → Option Nat
  | .leading count => some count
  | .place 1 => some 0
  | _ => none

/-- A guess at the rows up to position `reach` of a ranking. All of them beat all the others. -/
def Packed.best (packed : Packed) (planes : Planes) (reach : Nat) (mask : Mask) :
    Direction → Option Mask
  | .up => planes.under (planes.nth packed.depth reach mask 0 planes.length + 1) mask
  | .down =>
    let limit := planes.nth packed.depth (packed.count mask - 1 - reach) mask 0 planes.length
    (planes.under limit mask).map (without mask)

/-- A ranking whose input has been cut down to the rows that can bear on it. -/
def Packed.contenders (packed : Packed) : Expr → Option Expr
  | .node (.stage (.rank direction cut)) [input, .node (.column name) []] => do
    let reach ← cut.reach
    let column ← packed.column? name
    let mask ← column.filled (← packed.selection none input)
    let best ← packed.best column.planes reach mask direction
    if reach < packed.count best ∧ column.scale.denominator ≠ 0 then
      return .node (.stage (.rank direction cut))
        [.literal (.table (packed.only best)), .node (.column name) []]
    else none
  | _ => none

/-! ## Queries -/

def Packed.shortcut (packed : Packed) (expr : Expr) : Option Expr :=
  ((packed.selection none expr).map fun mask => .literal (.table (packed.only mask)))
    <|> (packed.summary none expr).bind (·.toOption.map (.literal <| .part ·))
    <|> (packed.grouped expr).map (.literal <| .table ·)
    <|> (packed.listing expr).map (.literal <| .part ·)
    <|> packed.contenders expr

/-- The same query, with the longest start of it that has a shortcut replaced. -/
def Packed.shorten (packed : Packed) : Expr → Expr := Expr.fold fun op operands shortened =>
  (packed.shortcut (.node op operands)).getD
    (.node op (if op.takesInput then shortened.take 1 ++ operands.drop 1 else operands))

def Packed.evaluate (packed : Packed) (query : Expr) : Result Value :=
  Adduce.evaluate (packed.only packed.kept) (packed.shorten query)

def Tool.recomputing (catalog : List Lift) (readings : List Packed) : Tool where
  catalog
  readings := readings.length
  confirms reading query value :=
    readings[reading]?.any fun packed => yields (packed.evaluate query) value

end Adduce
