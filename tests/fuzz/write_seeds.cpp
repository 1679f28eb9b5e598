// Writes sound files into TARGET_fuzz/ below the working folder, for each target to start from.
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/support/binary_files.h"

namespace cohortex::test {
namespace {

std::filesystem::path seed(const std::string& target, const char* name) {
    makeFolder(utf8Path(target + "_fuzz"));
    return utf8Path(target + "_fuzz") / utf8Path(name);
}

void writeBinarySeeds() {
    const NamedArray matrix{"fc", {2, 2}, {1, 2, 2, 1}};
    const NamedArray names{.name = "names", .shape = {2}, .texts = {"left", "right"}};
    const NamedArray cells{.name = "cells", .cells = {matrix, names}};
    writeFile(seed("numpy", "a.npy"), npyBytes(matrix, {.fortranOrder = true}));
    writeFile(seed("numpy", "b.npy"), npyBytes(names));
    writeNpz(seed("numpy", "c.npz"), {matrix, names});
    writeMat(seed("matlab", "a.mat"), {matrix, names, cells}, MatVersion::Plain5);
    writeMat(seed("matlab", "b.mat"), {matrix, cells}, MatVersion::Compressed5);
    writeCifti(seed("cifti", "a.pconn.nii"), matrix, names.texts);
    writeCifti(seed("cifti", "b.ptseries.nii"), matrix, names.texts);
    writeVolume(seed("volume", "a.nii"), {"", {2, 2, 1}, matrix.values});
    writeVolume(seed("volume", "b.nii"), {"", {2, 1, 1, 2}, matrix.values});
    writeXlsx(seed("xlsx", "a.xlsx"), {{"id", "group"}, {"1", "ASD"}});
}

void writeTextSeeds() {
    writeFile(seed("xlsx", "b.xml"), R"(<row r="1"><c r="A1" t="s"><v>0</v></c><c><v>1.5</v></c></row><row>)"
                                     R"(<c t="inlineStr"><is><t>a</t></is></c></row><mergeCell ref="B1:B2"/>)");
    writeFile(seed("number_grid", "a.1D"), "#10\t#11\n0.5\t-1e-3\n2\tNaN\n");
    writeFile(seed("number_grid", "b.csv"), "A title\r\n;\"L\";R\r\nL;1;0,5\r\nR;n/a;1;\r\n");
    writeFile(seed("number_grid", "c.csv"), ",0,1\n0,1,0.5\n1,0.5,Inf\n");
    writeFile(seed("table", "a.csv"), "\xEF\xBB\xBFid,group,age\nsub-01,\"A\nSD\",12.5\nsub10,asd ,n/a\nage=1:20,,");
    writeFile(seed("table", "b.tsv"), "1\t0\n0\t1\n");
    writeFile(seed("regions", "a.tsv"), "label\tname\tx\ty\tz\n1\tLeft A\t-9\t2\t3\n2\tRight A\t9\t2\t3\n");
    writeFile(seed("regions", "b.node"), "# two\n-9 2 3 1 1 A.L\n9 2 3 1 1 A.R\n");
    writeFile(seed("names", "a.txt"), "50772,A-B,A-C,B-C,sub1\nsub-0050772_run-1,sub10,x/sub1");
    writeFile(seed("confounds", "a.tsv"),
              "csf\twhite_matter\tcosine00\tframewise_displacement\n1\t2\t3\tn/a\n4\t5\t6\t0.1\n7\t8\t9\t0.7\n");
}

}  // namespace
}  // namespace cohortex::test

int main() {
    cohortex::test::writeBinarySeeds();
    cohortex::test::writeTextSeeds();
}
