import Adduce.Spec.Value

/-! The Gregorian calendar, for the years 1 to 9999. -/

namespace Adduce

def secondsPerDay : Rat := 86400

def isLeap (year : Nat) : Bool := year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)

def monthLengths (year : Nat) : List Nat :=
  [31, if isLeap year then 29 else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

/-- Counted from 0001-01-01. -/
def daysBefore (year : Nat) : Nat :=
  let past := year - 1
  365 * past + past / 4 + past / 400 - past / 100

structure Civil where
  year : Nat
  month : Nat
  day : Nat

/-- Days since 1970-01-01, if there is such a date. -/
def Civil.toDays (date : Civil) : Option Int :=
  let months := monthLengths date.year
  if 1 ≤ date.year ∧ date.year ≤ 9999 ∧ 1 ≤ date.month ∧ 1 ≤ date.day
      ∧ date.day ≤ months.getD (date.month - 1) 0 then
    some (Int.subNatNat (daysBefore date.year + (months.take (date.month - 1)).sum + date.day - 1)
      (daysBefore 1970))
  else none

def Civil.ofDays (days : Int) : Result Civil :=
  let count := days + daysBefore 1970
  if count < 0 ∨ daysBefore 10000 ≤ count then .error .outOfDomain
  else
    -- 400 years have 146,097 days, so this guess is the year or the one before it.
    let guess := count.toNat * 400 / 146097 + 1
    let year := if daysBefore (guess + 1) ≤ count.toNat then guess + 1 else guess
    .ok (within year 1 (count.toNat - daysBefore year) (monthLengths year))
where
  within (year month days : Nat) : List Nat → Civil
    | length :: later =>
      if days < length then ⟨year, month, days + 1⟩
      else within year (month + 1) (days - length) later
    | [] => ⟨year, month, days + 1⟩

def weekdayName (days : Int) : Chars :=
  [chars%"Thursday", chars%"Friday", chars%"Saturday", chars%"Sunday", chars%"Monday",
    chars%"Tuesday", chars%"Wednesday"].getD (days % 7).toNat []

/-- The number of the month that a lower-case word names, in full or for short. -/
def monthNamed (word : Chars) : Option Nat :=
  let isShort := word.length == 3 || word == chars%"sept"
  let names := [chars%"january", chars%"february", chars%"march", chars%"april", chars%"may",
    chars%"june", chars%"july", chars%"august", chars%"september", chars%"october",
    chars%"november", chars%"december"]
  (names.findIdx? fun name => if isShort then word.isPrefixOf name else word == name).map (· + 1)

end Adduce
