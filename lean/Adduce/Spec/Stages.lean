import Adduce.Spec.Expr

/-! What each stage makes of a table, given a way to evaluate its arguments. -/

namespace Adduce

/-- An argument of a stage, whose variables are already bound. -/
structure Argument where
  /-- Its value in each row of a table. -/
  onRows : Table → Run (List Cell)
  /-- Its value as a summary of one group's rows. -/
  onGroup : Table → Run Cell

/-- An unknown condition is an open choice. -/
def decided (condition : Cell) : Run Bool :=
  match condition.value with
  | .unknown _ _ blame => .either blame.cause .done
  | value => .done value.isTrue

/-- The rows in which the argument is not missing, each with its value. -/
def Argument.present (argument : Argument) (table : Table) : Run (List (Row × Cell)) :=
  return (table.rows.zip (← argument.onRows table)).filter (!·.2.value.isMissing)

def Filter.keeps (filter : Filter) (table : Table) (meets : List Bool) : Result (List Bool) := do
  if filter = .meeting then return meets
  table.requireOrder
  match filter, meets.count true with
  | .next, _ => return false :: meets
  | .previous, _ => return meets.tail
  | _, 0 => throw .noRows
  | _, _ + 2 => throw .severalRows
  | _, 1 =>
    let landmark := meets.idxOf true
    return (List.range meets.length).map fun i =>
      if filter = .after then landmark < i else i < landmark

def appendColumns (rows : List Row) (columns : List (List Cell)) : List Row :=
  columns.foldl (List.zipWith fun row cell => { row with cells := row.cells ++ [cell] }) rows

def Table.blanked (table : Table) : List Row := table.rows.map ({ · with cells := [] })

/-- Each group's key, standing where its first row does, and its rows. -/
def Table.groups (table : Table) (keys : List Argument) : Run (List (Row × List Row)) := do
  if keys.isEmpty then return [(⟨[], 0⟩, table.rows)]
  let columns ← Run.each (items := keys) fun key => do comparable (← key.onRows table)
  let keyRows := appendColumns table.blanked columns
  requireKnown (keyRows.flatMap (·.cells))
  let keyed := (keyRows.zip table.rows).filter (!·.1.cells.any (·.value.isMissing))
  return (classes (sameCells ·.1.cells ·.1.cells) keyed).map fun (first, all) =>
    (first.1, all.map (·.2))

/-- One group with nothing to average leaves a gap in the table, not an abstention. -/
def orGap (summary : Run Cell) : Run Cell :=
  summary.attempt.bind fun | .error .noRows => .done .missing | outcome => .ofResult outcome

def Table.unpivoted (table : Table) (turned : List Text) : Table :=
  let kept := table.columns.map fun name => !turned.any (·.spelling == name)
  let rows := (table.rows.splitBy (·.place == ·.place)).flatMap fun peers =>
    peers.flatMap fun row => turned.zipIdx.map fun (name, index) =>
      let cell := row.cells.getD (table.columns.idxOf name.spelling) .missing
      { cells := flagged row.cells kept ++ [{ value := .text name }, cell]
        -- The cells of tied rows are all tied.
        place := row.place * turned.length + if peers.length = 1 then index else 0 }
  { columns := flagged table.columns kept ++ [pack chars%"column", pack chars%"value"], rows }

def Stage.apply (needs : Needs) (table : Table) : Stage → List Argument → Run Table
  | .filter which, [condition] => do
    let meets ← Run.each decided (← condition.onRows table)
    return { table with rows := flagged table.rows (← which.keeps table meets) }
  | .derive labels, arguments => do
    let added ← Run.each (·.onRows table) arguments
    return { table with columns := table.columns ++ labels, rows := appendColumns table.rows added }
  | .select labels, arguments => do
    let added ← Run.each (·.onRows table) arguments
    return { table with columns := labels, rows := appendColumns table.blanked added }
  | .group labels keys, arguments => do
    let rows ← Run.each (items := ← table.groups (arguments.take keys)) fun (key, members) => do
      let summaries ← Run.each (items := arguments.drop keys) fun summary =>
        orGap (summary.onGroup { columns := table.columns, rows := members })
      return { key with cells := key.cells ++ summaries }
    return { columns := labels, rows }
  | .unpivot columns, _ => pure (table.unpivoted columns)
  | .rank direction cut, [key] => do ranked direction cut table.columns (← key.present table) needs
  | .first count, [] => table.leading count needs
  | .last count, [] => do
    let kept ← Table.leading { table with rows := table.rows.reverse } count needs
    return { kept with rows := kept.rows.reverse }
  | _, _ => .stop .typeError

def countOf (n : Nat) : Part := .one { value := .number n }

def countFilled (cells : List Cell) : Part := countOf (cells.countP (!·.value.isAbsent))

/-- A statistic of too few values is an abstention. -/
def defined (cell : Cell) : Result Part :=
  if cell.value.isMissing then .error .noRows else .ok (.one cell)

/-- `cells` are the filled values of the summary's one argument. -/
def Summary.ofCells (tie : Bool) (cells : List Cell) : Summary → Result Part
  | .count => .ok (countFilled cells)
  | .get => .ok (.list cells tie)
  | .distinct => return .list ((← tally cells).map (·.1)) false
  | .mode => return .list (commonest (← tally cells)) true
  | .statistic which => do
    let unit ← oneUnit cells
    defined ((← which.of (cells.map (·.value))).inUnit unit)
  | .correlation => .error .typeError

def Summary.apply (table : Table) : Summary → List Argument → Run Part
  | .count, [] => pure (countOf table.rows.length)
  | summary, [argument] => do summary.ofCells table.tie ((← argument.present table).map (·.2))
  | .correlation, [x, y] => do
    let ys ← y.present { table with rows := (← x.present table).map (·.1) }
    let _ ← oneUnit (ys.map (·.2))
    let xs ← x.present { table with rows := ys.map (·.1) }
    let _ ← oneUnit (xs.map (·.2))
    defined { value := ← Adduce.correlation (xs.map (·.2.value)) (ys.map (·.2.value)) }
  | _, _ => .stop .typeError

end Adduce
