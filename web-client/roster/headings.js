// The words that head the columns of a class list, in some common languages.

/** @typedef {"given" | "family" | "name" | "other"} Kind */

/** @param {string} text in lower case, with no accents and no punctuation */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

/** @param {string} list with commas */
const anyOf = (list) => list.split(",").map(folded).join("|");
/** @param {string} list matches a heading that has one of these among its words */
const among = (list) => new RegExp(`(?:^| )(?:${anyOf(list)})s?(?: |$)`);
/** @param {string} list matches a heading that is one of these and no more */
const exactly = (list) => new RegExp(`^(?:${anyOf(list)})s?$`);

const NAMES = `name, fullname, nickname, namen, nom, nombre, nome, naam, namn, navn, adı soyadı,
  ad soyad, họ và tên, họ tên, фио, піб, ονοματεπώνυμο, الاسم, שם, नाम, 姓名, 氏名, 名前, 이름, 성명`;
const GIVEN_NAMES = `first name, firstname, given name, forename, preferred name, vorname, rufname,
  prénom, voornaam, roepnaam, förnamn, fornavn, etunimi, imię, jméno, keresztnév, prenume, adı, имя,
  ім'я, όνομα, 名`;
const FAMILY_NAMES = `last name, lastname, family name, surname, nachname, familienname, apellido,
  nom de famille, cognome, sobrenome, apelido, achternaam, efternamn, etternavn, efternavn,
  sukunimi, nazwisko, příjmení, vezetéknév, soyad, soyadı, фамилия, прізвище, επώνυμο, 姓`;
const PEOPLE = `student, pupil, player, participant, learner, child, entrant, team, schüler,
  schülerin, schüler in, teilnehmer, élève, alumno, alumna, estudiante, aluno, alunno, studente,
  leerling, elev, uczeń, öğrenci, ученик`;
const ANDS = "and, und, et, y, e, en, i";
const FILLERS = `what, is, please, enter, type, your, the, of, s, full, legal, display, vor,
  dein, ihr, des, der, ton, votre, du, l, complet, tu, del, do, completo`;

const [NAME, GIVEN, FAMILY] = [NAMES, GIVEN_NAMES, FAMILY_NAMES].map(among);
const BOTH = among(`${ANDS}, ad soyad, adı soyadı`);
const PERSON = exactly(PEOPLE);
/** Any other word may make it somebody else's name, as in "Emergency name". */
const OWN_NAME_WORD = exactly(
  [NAMES, GIVEN_NAMES, FAMILY_NAMES, PEOPLE, ANDS, FILLERS].map(folded).join().replaceAll(" ", ","),
);
const OTHER = exactly(`no, nr, number, id, student id, student number, email, e-mail, mail, address,
  email address, e-mail address, username, timestamp, date, dob, date of birth, birthday, birthdate,
  age, gender, sex, class, form, grade, year, group, house, phone, note, comment, score, klasse,
  geburtsdatum, zeitstempel, classe, date de naissance, horodateur, clase, curso, correo,
  fecha de nacimiento, class list, roster, register, attendance, login, password, passwort,
  mot de passe, contraseña, parent, guardian`);

/**
 * What a column with this heading holds, or null if it is no heading that is known.
 * @param {string} cell
 * @returns {Kind | null}
 */
export function headingKind(cell) {
  const words = folded(cell);
  if (cell.includes("@")) return null;
  const given = GIVEN.test(words) || words === "first";
  const family = FAMILY.test(words) || words === "last";
  if (given || family || NAME.test(words)) {
    if (!words.split(" ").every((word) => OWN_NAME_WORD.test(word))) return "other";
    if (given === family || BOTH.test(words)) return "name";
    return given ? "given" : "family";
  }
  if (PERSON.test(words)) return "name";
  return OTHER.test(words) ? "other" : null;
}

/** @param {string} heading of the family name, in a language that puts it first */
export const leadsWithFamily = (heading) => /^(?:姓|vezeteknev)$/.test(folded(heading));
