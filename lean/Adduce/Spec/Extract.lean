import Adduce.Spec.Scalar

/-! Numbers and parts of dates, taken out of a cell. Text that holds none, or several, gives an
unknown: never a guess. -/

namespace Adduce

/-- `what` tells apart the doubts about one text. -/
def notFound (text : Text) (what : Chars) (bounds : Bounds := {}) : Scalar :=
  .within .number bounds (.unreadableCell [text.spelling, pack what])

/-! ## Numbers -/

/-- Digits with commas between thousands and one decimal point; "1,5" and "1.2.3" are neither. -/
def englishNumber (written : Chars) : Option Rat :=
  let (whole, rest) := written.span (· != char%'.')
  let decimals := rest.drop 1
  let grouped := match whole.splitOn char%',' with
    | first :: later@(_ :: _) =>
      first.length ≤ 3 && first.head? != some char%'0' && later.all (·.length == 3)
    | _ => true
  if grouped && decimals.all isDigit then
    some (mkRat (valueOfDigits (whole.filter isDigit ++ decimals)) (10 ^ decimals.length))
  else none

/-- Whether a number may go on into what follows, as those of "1½", "1 200" and "1e5" do. -/
def mayContinue : Chars → Bool
  | [] => false
  | c :: rest =>
    let isFraction (d : Nat) := (char%'¼' ≤ d && d ≤ char%'¾') || (char%'⅐' ≤ d && d ≤ char%'⅞')
    if c == char%'e' then rest.head?.any fun d => isDigit d || (chars%"+-").contains d
    else ((chars%" '").contains c && (rest.takeWhile isDigit).length == 3)
      || (if c == char%' ' then rest.head?.any isFraction else isFraction c)

/-- Whether what comes before a number, read backwards, is a minus sign. That of "3-1" is none. -/
def isMinus (before : Chars) : Bool :=
  match if before.head?.any (chars%"$€£¥").contains then before.tail else before with
  | dash :: earlier => (chars%"-−–").contains dash && earlier.head?.all (chars%" ([:=$€£¥").contains
  | [] => false

/-- How many characters carry on a number that has begun. -/
def numberLength : Chars → Nat
  | c :: rest =>
    if isDigit c || ((chars%",.").contains c && startsWithDigit rest) then numberLength rest + 1
    else 0
  | [] => 0

/-- The number after `pass` others. The next `skip` characters belong to one that was passed. -/
def findNumber (pass skip : Nat) (before : Chars) : Chars → Option Rat
  | [] => none
  | c :: rest =>
    let followsWord := before.head?.any fun b => isAsciiLetter b || b == char%'.'
    let begins := isDigit c || (c == char%'.' && startsWithDigit rest && !followsWord)
    let length := numberLength rest
    if skip != 0 || !begins then findNumber pass (skip - 1) (c :: before) rest
    else if pass != 0 then findNumber (pass - 1) length (c :: before) rest
    else if mayContinue (rest.drop length) then none
    else (englishNumber (c :: rest.take length)).map fun n => if isMinus before then -n else n

/-- The `nth` number in a text, from 1: 43 and 1 in "43 (1)". -/
def numberIn (nth : Nat) : Scalar → Scalar
  | .missing => .missing
  | .text text =>
    (findNumber (nth - 1) 0 [] (unpack text.folded)).elim (notFound text chars%"number") .number
  | other => .unknown .number {} other.blame

/-! ## Dates -/

/-- What a text says of the calendar, in the order in which it says it. -/
structure Mentioned where
  years : List Nat := []
  months : List Nat := []
  days : List Nat := []
  /-- The text since the last year of four digits. -/
  gap : Option Chars := none

/-- "2005-06" may be a season or a month, and "2005-13" a span of years. -/
def Mentioned.afterYear (found : Mentioned) (n : Nat) (alone : Bool) : Mentioned :=
  let year := found.years.getLastD 0
  let later := year - year % 100 + n + (if n ≤ year % 100 then 100 else 0)
  if alone && 1 ≤ n && n ≤ 12 && later != year + 1 then { found with months := found.months ++ [n] }
  else { found with years := found.years ++ [later] }

/-- Takes in a run of digits, a run of letters, or any other character. -/
def Mentioned.note (alone : Bool) (earlier : Mentioned) (run : Chars) : Mentioned :=
  let found := { earlier with gap := earlier.gap.map (· ++ run) }
  let n := valueOfDigits run
  let followsYear := earlier.gap.any fun gap =>
    [chars%"-", chars%"/"].contains (gap.filter (· != char%' '))
  if !allDigits run then { found with months := found.months ++ (monthNamed run).toList }
  else if run.length > 4 then found
  else if 1000 ≤ n && n < 3000 then { found with years := found.years ++ [n], gap := some [] }
  else if run.length == 2 && followsYear then found.afterYear n alone
  else if 1 ≤ n && n ≤ 31 then { found with days := found.days ++ [n] }
  else found

def isoDate : Chars → Option Civil
  | y₁ :: y₂ :: y₃ :: y₄ :: char%'-' :: m₁ :: m₂ :: char%'-' :: d₁ :: d₂ :: _ =>
    let date := Civil.mk (valueOfDigits [y₁, y₂, y₃, y₄]) (valueOfDigits [m₁, m₂])
      (valueOfDigits [d₁, d₂])
    if allDigits [y₁, y₂, y₃, y₄, m₁, m₂, d₁, d₂] && date.toDays.isSome then date else none
  | _ => none

def utf8Length (text : Chars) : Nat :=
  (text.map fun c => 1 + [0x80, 0x800, 0x10000].countP (· ≤ c)).sum

def mentionedIn (text : Chars) : Mentioned :=
  match (isoDate text).filter fun _ => utf8Length text ≤ 19 with
  | some date => { years := [date.year], months := [date.month], days := [date.day] }
  | none =>
    let runs := text.splitBy fun a b =>
      (isDigit a && isDigit b) || (isAsciiLetter a && isAsciiLetter b)
    let found := runs.foldl (Mentioned.note (utf8Length text == 7)) {}
    if found.months.isEmpty then { found with days := [] } else found

def spanOf (values : List Nat) : Bounds :=
  ⟨values.min?.map Nat.cast, values.max?.map Nat.cast⟩

/-- The year, month and day that a text names. -/
def partsOfText (text : Text) : Scalar × Scalar × Scalar :=
  let loose := unpack text.loose
  let { years, months, days, .. } := mentionedIn loose
  let single (values : List Nat) := values.min? == values.max?
  -- "1999–" and "1999–present" go on past the year they name.
  let goesOn := (chars%"-").isSuffixOf loose || (chars%"present").isSuffixOf loose
  let inOrder := single years && (months.zip months.tail).all fun (a, b) => a ≤ b
  (notFound text chars%"year" (if goesOn then { low := (spanOf years).low } else spanOf years),
    notFound text chars%"month" (if inOrder || single months then spanOf months else {}),
    notFound text chars%"day" (if single days then spanOf days else {}))

inductive DatePart | date | year | quarter | month | day | weekday | hour | yearQuarter | yearMonth
  deriving DecidableEq

def quarterOf (month : Scalar) : Result Scalar := do
  (← month.divide (.number 3)).rounded (·.ceil)

/-- Makes a value of `kind` from a whole number, or passes on the doubt about it. -/
def whenKnown (kind : Kind) (part : Scalar) (make : Nat → Scalar) : Scalar :=
  match part with
  | .quantity _ n => make n.floor.toNat
  | _ => .unknown kind {} part.blame

def DatePart.ofParts (wanted : DatePart) (year month day : Scalar) : Result Scalar :=
  let withYear (part : Scalar) (rest : Nat → Chars) :=
    whenKnown .text year fun y => whenKnown .text part fun n =>
      .text (.ofWord (digitsOf 4 y ++ rest n))
  let withDate (kind : Kind) (make : Int → Scalar) :=
    whenKnown kind year fun y => whenKnown kind month fun m => whenKnown kind day fun d =>
      (Civil.toDays ⟨y, m, d⟩).elim (.unknown kind {} (.unreadableCell [y, m, d])) make
  match wanted with
  | .year => .ok year
  | .month => .ok month
  | .day => .ok day
  | .quarter => quarterOf month
  | .yearMonth => .ok (withYear month fun m => chars%"-" ++ digitsOf 2 m)
  | .yearQuarter => (quarterOf month).map (withYear · fun q => chars%"-Q" ++ digitsOf 1 q)
  | .date => .ok (withDate .date (.quantity .date ·))
  | .weekday => .ok (withDate .text fun days => .text (.ofWord (weekdayName days)))
  | .hour => .error .typeError

def DatePart.of (wanted : DatePart) : Scalar → Result Scalar
  | .missing => .ok .missing
  | .text text =>
    let (y, m, d) := partsOfText text
    wanted.ofParts y m d
  | .quantity kind amount => do
    let days := if kind = .date then amount.floor else (amount / secondsPerDay).floor
    if wanted = .hour then return .number ((amount - days * secondsPerDay) / 3600).floor
    let date ← Civil.ofDays days
    wanted.ofParts (.number date.year) (.number date.month) (.number date.day)
  | other => do
    let part ← Scalar.blamed (.unknown .number {} other.blame)
    if wanted = .hour then return part else wanted.ofParts part part part

end Adduce
