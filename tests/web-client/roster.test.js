import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { rosterText } from "../../web-client/roster/file.js";
import { guessLayout } from "../../web-client/roster/layout.js";
import { rosterOf } from "../../web-client/roster/names.js";
import { readTable } from "../../web-client/roster/table.js";
import { startServer } from "../support/server.js";

const BOTH = ["Ada Lane", "Bo Li"];
const THREE = ["Ada", "Bo", "Cy"];

/** Each text, and the names that it gives with no help from the organiser. */
const SAMPLES = {
  "a plain or marked list": [
    ["Ada Lane\r\n\r\n  Bo   Li \r\n", BOTH],
    ["1. Ada Lane\n2. Bo Li", BOTH],
    ["1)Ada Lane\n(2) Bo Li", BOTH],
    ["1 Ada Lane\n2 Bo Li", BOTH],
    ["1 - Ada Lane\n2 - Bo Li", BOTH],
    ["1.\tAda Lane\n2.\tBo Li", BOTH],
    ["a) Ada Lane\nb) Bo Li", BOTH],
    ["• Ada Lane\n- [x] Bo Li", BOTH],
    ["\uf0b7\tAda Lane\n\uf0b7\tBo Li", BOTH],
    ["Ada Lane,\nBo Li,", BOTH],
    ["Class 7b\nGirls:\nAda Lane\nBoys:\nBo Li\nTotal: 2", BOTH],
    ["1. May Lane\n2. April\n3. Jan", ["May Lane", "April", "Jan"]],
    ['"Ada Lane\nBo Li', BOTH],
  ],
  "names along a line": [
    ["Ada, Bo, Cy", THREE],
    ["Ada;Bo;Cy;", THREE],
    ["Ada\tBo\tCy", THREE],
    ["Players: Ada, Bo and Cy.", THREE],
    ["1. Ada, 2. Bo, 3. Cy", THREE],
    ["Ada, Bo, Cy\nDi, Ed", [...THREE, "Di", "Ed"]],
    ["Pupil 1, Pupil 2", ["Pupil 1", "Pupil 2"]],
    ["王芳、李明", ["王芳", "李明"]],
    ["王芳，李明、张伟；刘洋", ["王芳", "李明", "张伟", "刘洋"]],
    ["さくら､はると、ゆい", ["さくら", "はると", "ゆい"]],
    ["أحمد، سارة، ليلى", ["أحمد", "سارة", "ليلى"]],
    ["Ada Lane <ada@example.org>, Bo Li <bo@example.org>", BOTH],
    ['"Lane, Ada" <ada@example.org>; "Li, Bo" <bo@example.org>', BOTH],
    ['"Lane, Ada" <ada@example.org>, "Li, Bo" <bo@example.org>', BOTH],
  ],
  "surnames first": [
    ["Lane, Ada\nLi, Bo", BOTH],
    ['"Lane, Ada"\n"Li, Bo"', BOTH],
    ["1. Lane, Ada\n2. Li, Bo", BOTH],
    ["Name\nLane, Ada\nLi, Bo", BOTH],
    ["Lane, Ada\t7b\nLi, Bo\t7b", BOTH],
    ['Student,ID\n"Lane, Ada",17\n"Li, Bo",18', BOTH],
    ["García López, Ana\nKing, Jr.\nBo", ["Ana García López", "King Jr.", "Bo"]],
    ["Lane, Ada\nLane, Bo\nLane, Cy", ["Ada Lane", "Bo Lane", "Cy Lane"]],
  ],
  "columns with no heading": [
    ["Ada,Lane,ada@example.org", ["Ada Lane"]],
    ["Ada,Lane,n/a\nBo,Li,bo@example.org", BOTH],
    ["Ada, Lane, 2014-03-04\nBo, Li, 2014-05-06", BOTH],
    ["Ada,Lane,Student\nBo,Li,Student", BOTH],
    ["Ada,Lane,No\nBo,Li,Yes", BOTH],
    ["17;Ada;Lane;04.03.2014\n18;Bo;Li;06.05.2014", BOTH],
    ["Ada Lane\tMary Lane\t12 High Street\nBo Li\tJun Li\t3 Mill Road", BOTH],
    ["4 March\tAda Lane\n6 May\tBo Li", BOTH],
    ["Ada Lane, 12 Mill Lane\nBo Li, 4 High Crescent", BOTH],
    ["Ada Lane, Rose Cottage\nBo Li, The Mill", BOTH],
    ["12 Mill Lane,Ada Lane\n4 High Crescent,Bo Li", BOTH],
    ["1 Ada Lane,Year 7\n2 Bo Li,Year 8", BOTH],
    ["17,Tiger7\n18,Apple9", []],
    ["Ada,F,7b\nBo,M,7b\nCy,M,7c", THREE],
    ["Ada,Red\nBo,Red\nCy,Red", THREE],
    ["Ada Lane   7b   Leeds\nBo Li      7b   York", BOTH],
  ],
  "columns with a heading": [
    ["Name,Class\nAda,7b", ["Ada"]],
    ["Name\tDate of birth\nAda Lane\t4 March 2014\nBo Li\t6 May 2014", BOTH],
    ["Timestamp\tYour name\n1/2/2027 9:00:01\tAda Lane\n1/2/2027 9:00:05\tBo Li", BOTH],
    ["\ufeffVorname\tNachname\nAda\tLane\nBo\tLi", BOTH],
    ["sep=;\nName;Vorname;Ort\nLane;Ada;Ulm\nLi;Bo;Bonn", BOTH],
    ["NOM;Prénom\nLane;Ada\nLi;Bo", BOTH],
    ["Apellidos,Nombre\nLane,Ada\nLi,Bo", BOTH],
    ["Фамилия;Имя\nLane;Ada\nLi;Bo", BOTH],
    ["姓,名\n山田,花子", ["山田 花子"]],
    ["last_name,middle_name,first_name\nLane,May,Ada\nLi,,Bo", BOTH],
    ["Parent name,Username,Student name\nMary Lane,alane,Ada Lane\nJun Li,bli,Bo Li", BOTH],
    ["Full name,First name\nAda Lane,Ada\nBo Li,Bo", BOTH],
    ["Jina,Tarehe\nAda Lane,2014-03-04\nBo Li,2014-05-06", BOTH],
    ["Hill School,,\nClass list,,\n,,\nNo,Name,Town\n1,Ada Lane,Leeds\n2,Bo Li,York\n,,", BOTH],
    ['Name,Address\nAda Lane,"Rose Cottage\nLeeds"\nBo Li,"The Mill, York"', BOTH],
    ["| Name | Age |\n| --- | --- |\n| Ada Lane | 12 |\n| Bo Li | 13 |", BOTH],
    ["Name\nAda Lane\nName\nBo Li", BOTH],
    ["Nombre del padre,Alumno\nMary Lane,Ada Lane\nJun Li,Bo Li", BOTH],
    ["Emergency name,Student\nMary Lane,Ada Lane\nJun Li,Bo Li", BOTH],
    ["Town,What is your full name?\nLeeds,Ada Lane\nYork,Bo Li", BOTH],
    ["Nom du père;Nom de l'élève\nJo Lane;Ada Lane\nJun Li;Bo Li", BOTH],
    ["Doctor's name,Town\nMary Hill,Leeds\nJun Wu,York", []],
    ["Username,Password\nalane,Tiger7\nbkim,Apple9", []],
    ["Login,Secret\nalane,tiger\nbkim,apple", []],
    ["Name,Class,Born", []],
    ["Email,Date of birth\nada@example.org,2014-03-04", []],
  ],
  "private details beside a name": [
    ["Ada Lane <ada@example.org>\nBo Li (bo@example.org)", BOTH],
    ["ada@example.org Ada Lane\nBo Li +44 7700 900123", BOTH],
    ["Ada Lane 04/03/2014\nBo Li (born 6 May 2014)", BOTH],
    ["Ada Lane March 4, 2014\nBo Li 06-May-14", BOTH],
    ["Ada Lane 4th March\nBo Li, geb. 6. Mai 2014", BOTH],
    ["Ada Lane S1234567\nBo Li (13)", BOTH],
    ["Ada Lane 12 High Street\nBo Li", BOTH],
    ["Ada Lane Berliner Straße 12a\nBo Li Hauptstraße 5", BOTH],
    ["Ada Lane 3 Mär 14\nBo 6 Okt 14", ["Ada Lane", "Bo"]],
    ["Иван Петров 3 апреля", ["Иван Петров"]],
    ["Ada Lane 12\nBo Li 4821", BOTH],
    ["ada@example.org\n2014-03-04\n17", []],
  ],
  "names that must stay as they are": [
    ["Pupil 1\nPupil 2\n3 Musketeers\nR2-D2\nada99\nAda (7b)\nJ. R. Lane\nAnne-Marie O’Dell"],
    ["Team 2048\nRoom 101\nYear 9 Tigers"],
    ["Red Team 1\nRed Team 2\nAda 2"],
    ["Adi\nJosé\nJose\nİpek\n葛\u{e0100}城\nمی\u200cنا\n🦊\nA\nMay"],
  ],
};

describe("a roster", () => {
  let dsvFormat;
  // The library is not in the repository: the build puts it into the server.
  before(async () => {
    const server = await startServer();
    const source = await (await fetch(`${server.url}/vendor/d3-dsv.js`)).text();
    await server.stop();
    dsvFormat = (await import(`data:text/javascript,${encodeURIComponent(source)}`)).default;
  });

  function read(text, choices) {
    const table = readTable(text, dsvFormat);
    return rosterOf(table.rows, { ...guessLayout(table), ...choices });
  }

  for (const [kind, samples] of Object.entries(SAMPLES)) {
    test(`is read from ${kind}`, () => {
      assert.deepEqual(
        samples.map(([text]) => [text, read(text).names]),
        samples.map(([text, names]) => [text, names ?? text.split("\n")]),
      );
    });
  }

  test("loses stray invisible marks", () => {
    assert.deepEqual(read("\u202aAda\u00a0Lane\u202c\nBo\u200b Li\u200f").names, BOTH);
  });

  test("follows the organiser's choices, but takes no date or address even then", () => {
    const text = "Ada,Lane,2014-03-04,ada@example.org\nBo,Li,2014-05-06,bo@example.org";
    assert.deepEqual(read(text, { columns: [0] }).names, ["Ada", "Bo"]);
    assert.deepEqual(read(text, { columns: [0, 1, 2, 3] }).names, BOTH);
    assert.deepEqual(read(text, { headings: 1, surnameFirst: true }).names, ["Li Bo"]);
    assert.deepEqual(read(text, { separate: true }).names, ["Ada", "Lane", "Bo", "Li"]);
  });

  test("says what it merged, shortened and left out", () => {
    assert.deepEqual(read("O'Dell\no’dell\n17\nMaximilian Alexander Stonehaugh"), {
      names: ["O'Dell", "Maximilian A. Stonehaugh"],
      repeated: ["O'Dell"],
      shortened: ["Maximilian A. Stonehaugh"],
      skipped: 1,
    });
  });

  test("never shortens two names to the same", () => {
    assert.deepEqual(read("Konstantinos Papadopoulos\nKonstantinos Papadimitriou").names, [
      "Konstantinos Papadopoul.",
      "Konstantinos Papadimitr.",
    ]);
    const alike = ["Konstantinos Papadopoulos", "Konstantinos Papadopoulou"];
    assert.deepEqual(read(alike.join("\n")).names, alike);
  });

  test("comes from a file in any encoding of a spreadsheet, but only if it is text", async () => {
    for (const bytes of [
      Buffer.from("\ufeffJosé"),
      Buffer.from("\ufeffJosé", "utf16le"),
      Buffer.from("José", "latin1"),
    ]) {
      assert.equal(await rosterText(new Blob([bytes])), "José");
    }
    await assert.rejects(rosterText(new Blob(["PK\x03\x04\x14\0\0\0"])), /Save it as CSV/);
  });
});
