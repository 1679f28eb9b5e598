#pragma once

#include <algorithm>
#include <cstddef>

// The thresholds by which evidence strikes out a reading of the files.
namespace cohortex {

// The scale of the values.

/// What rounding to three decimals leaves between equal values.
constexpr double kEqualWithin = 1e-3;

/// The same for values that were written in full, and must be copies of each other.
constexpr double kSameWithin = 1e-4;

/// Rounding can carry a correlation just past 1.
constexpr float kLargestCorrelation = 1.0001F;

/// Some programs cap r at 0.99 or 0.999 before they take its Fisher z, and the z of 0.99 is 2.65.
constexpr double kLeastCappedFisherZ = 2.6;

/// The z of r = 0.999, which only copies of one signal reach.
constexpr float kExtremeFisherZ = 3.8F;

/// Of the values beyond 3, the z of r = 0.995. A brain's Fisher z has fewer than the first share, and statistics with
/// an extreme value have more than the second.
constexpr double kMostHugeFisherZ = 0.001;
constexpr double kLeastHugeStatistics = 0.01;

/// From scan to scan the largest values of Fisher z pass 1 gradually. A step by this factor parts two kinds of file.
constexpr float kClearGap = 1.25F;

/// The squared length of the scans' sum, over the sum of their squared lengths. It is 1 for independent noise, more for
/// brains, which agree, and 0 for deviations from the cohort's mean, such as the tangent form.
constexpr double kMostSumOfDeviations = 0.1;

/// The Fisher z of a correlation that is 1 but for rounding, in single and in double precision.
constexpr double kLeastFisherZOfOne = 7;
constexpr double kMostFisherZOfOne = 19;

/// Between the largest and the smallest deviation on the diagonal of covariances, whose regions differ in variance.
constexpr double kLeastDeviationRatio = 1.02;

/// Of the scans. Values beyond 1 in no more than these are slips, and in more of them may be Fisher z.
constexpr double kMostStrayShare = 0.1;

/// Of the files whose diagonal is that of Fisher z beside files of r, the share that must have a value beyond 1.
constexpr double kLeastShareLikeZ = 0.25;

// Files and variables.
constexpr std::size_t kMostOddFiles = 40;   ///< So many files with unlike names are scans, and none is opened to check.
constexpr double kLeastRivalShare = 0.2;    ///< Of the files of the largest kind. A few strays are no other cohort.
constexpr std::size_t kMostTextStacks = 6;  ///< Among more files of text, none is looked at for rows of edges.
constexpr double kLargestLikelyEdge = 4;    ///< Correlations and their z are small, which time series seldom are.
constexpr std::size_t kFewestSubjectVariables = 6;  ///< So many matrices in a file are people, not measures of one.
constexpr std::size_t kMostNarrowColumns = 4;       ///< A table or vector this narrow holds covariates or positions.
constexpr double kMostCountedPlaces = 1.25;  ///< For each region of an edge list. Higher numbers are an atlas's labels.
constexpr std::size_t kMostBytesOfVectors = 4 << 20;  ///< A larger array file is not opened to look for labels.
constexpr std::size_t kFewestRowsOfScan = 7;          ///< In a table of everybody's scans. Fewer are visits or bands.
constexpr int kMostRowsOfEdges = 8;  ///< In one person's file, as bands or visits. So few are no time points.

/// More of a cohort's scans than these are no mishap, and cannot simply be left out.
constexpr double kMostOddShare = 0.25;
constexpr std::size_t mostOddScans(std::size_t scans) {
    return std::min<std::size_t>(10, static_cast<std::size_t>(kMostOddShare * static_cast<double>(scans)));
}

// A row of edges whose diagonal varies.
constexpr double kMostEdgesOverDiagonal = 0.05;  ///< The share of the edges that reach the diagonal's median size.
constexpr double kLeastNegativeDiagonal = 0.9;   ///< The share of the diagonal that is below 0 in the tangent form.

// Time series and their axes.
constexpr double kLeastSmoothness = 0.4;  ///< The mean correlation of a time point with the next, in filtered fMRI.
constexpr double kLeastLocalSmoothness = 0.1;    ///< At every step; regions are unalike across their networks' borders.
constexpr double kSmoothnessMargin = 0.3;        ///< Over the other axis.
constexpr int kFewestSmoothSteps = 10;           ///< Fewer neighbours may be alike by chance.
constexpr std::size_t kFewestAtlasColumns = 30;  ///< So many columns are regions, even if some are named like measures.
constexpr double kMixedUnitsRatio = 300;         ///< Between columns' spreads. The signals of regions share a unit.
constexpr double kMostLikenessInStep = 0.8;      ///< Different people's signals do not rise and fall together.
constexpr double kLeastSharedPattern = 0.1;      ///< Between people's correlations, along the axis of regions.
constexpr double kPatternOverChance = 6;         ///< Standard errors by which that must pass 0.
constexpr double kPatternOverOtherAxis = 5;      ///< And times that of the other axis.

// Symmetry and zeros.
constexpr double kRoundingError = 0.0101;     ///< What rounding to two decimals can leave between the halves.
constexpr double kMirrorsAgreeWithin = 0.05;  ///< Of their size, for a square to be a matrix and no time series.
constexpr double kLeastSparseGaps = 0.2;      ///< With this share of zeros, a region without edges is not missing.

// Differences between scans that no biology explains.
constexpr std::size_t kFewestComparedScans = 4;  ///< Fewer may differ by chance.
constexpr int kFewestComparedRegions = 10;       ///< Fewer have no pattern by which to tell their order.
constexpr double kMostDenseZeros = 0.02;         ///< The share of zeros in a file that is not thresholded.
constexpr double kLeastSparseZeros = 0.4;        ///< And in one that is.
constexpr double kSparsityGap = 0.2;             ///< Between every scan of one group or site and every scan of another.
constexpr double kOtherScaleRatio = 10;          ///< Between mean sizes of values, which people do not differ by.
constexpr double kOtherWeightsRatio = 3;         ///< The same, between whole groups of counts or weights.
constexpr double kLeastNegativeShare = 0.1;      ///< In a group, where another has no negative value.
constexpr double kChanceOfNoLargeZ = 0.002;      ///< Below this, a group with no value beyond 1 holds r beside z.
constexpr double kLeastReliability = 0.7;      ///< Between the means of a group's halves, for its pattern to be judged.
constexpr double kMostUnrelatedPattern = 0.1;  ///< A threshold leaves more than this of the others' pattern.
constexpr double kLeastShareInOrder = 0.4;     ///< Of its reliability, by which a group in one order resembles another.
constexpr float kLeastRegionSpread = 0.125F;   ///< Of the mean spread, for a region to take part in a pattern.
constexpr double kLeastWidespreadShare = 0.6;  ///< Of the regions, that take part in a whole brain's pattern.

// Atlases.
constexpr int kFewestTellingNames = 10;          ///< Fewer names may be in an atlas by chance.
constexpr double kMostOfAtlas = 0.75;            ///< Scans with more of its regions are of that atlas, and no subset.
constexpr double kNearlyAllNames = 0.9;          ///< Of the scans' regions, for the rest to be dropped as strays.
constexpr int kMostStrayLabels = 2;              ///< Such as the background and a label that resampling made.
constexpr std::size_t kFewestMirrorPairs = 4;    ///< For a warning that mirror regions do not correlate.
constexpr std::size_t kFewestJudgedPairs = 10;   ///< And for a refusal.
constexpr double kLeastJudgedReliability = 0.5;  ///< Of the mean matrix, for a refusal.
constexpr double kMostFlippedShare = 0.25;       ///< Of the regions with a side. Some near the midline lie across it.
constexpr double kLeastMirrorShare = 1.0 / 3;    ///< Of the regions, whose mirror is among their best matches.
constexpr int kCellsPerMirrorRank = 4000;        ///< Of the matrix, for each match that counts among the best.
constexpr double kLeastHemisphereOffset = 1.0 / 3;  ///< Of the regions, between mirrors where one side comes first.
constexpr double kLeastAlternatingShare =
    0.75;                                 ///< Of the regions, that match their neighbour where the sides alternate.
constexpr float kMirrorMillimetres = 12;  ///< Between a region and its twin's mirror image; about a parcel's radius.
/// In the correlation of the mean connections with the nearness of their regions. Another atlas or order is offered if
/// it fits better by this much, and reaches twice this.
constexpr double kClearlyBetterFit = 0.15;

// People.
constexpr std::size_t kMostLikelyGroups = 10;  ///< A column with more values is not offered as the groups.
constexpr std::size_t kMostEndings = 10;       ///< More different endings of IDs count people, and not their scans.
constexpr std::size_t kFewestNamedPeople = 4;  ///< Fewer values are groups, or answers such as a family history.
constexpr std::size_t kMostScansOfUnit = 50;   ///< On average. A column with larger sets names no people or families.
constexpr double kLeastFoundShare =
    0.25;  ///< Of the scans, whose names must hold a cell of a column with no usual name.
constexpr double kMostRecurringShare = 0.75;    ///< Different numbers for each person, where the IDs' numbers recur.
constexpr std::size_t kLeastGapOfNumbers = 3;   ///< On average. Closer numbers recur as each group counts from 1.
constexpr double kMostChancePairs = 0.2;        ///< Pairs of strangers that are each other's nearest, for each scan.
constexpr float kCopyDistance = 0.06F;          ///< Of the squared distance to a scan that is no copy.
constexpr float kSketchedCopyDistance = 0.25F;  ///< The same in a noisy sketch, which picks what is compared in full.
constexpr int kFewestJudgedRepeats = 8;         ///< Fewer pairs, or fewer edges, give an AUC that means little.
constexpr int kFewestComparedEdges = 100;
/// The AUC by which likeness tells one person's scans from strangers'. It is about 0.95 or more across months, and 0.5
/// for scans that are wrongly paired.
constexpr double kLeastRepeatAuc = 0.65;
/// The AUC above which scans that share a cell may be one person's. Eight pairs of strangers pass it under once in
/// 10,000 times, and scans that only share a site stay far below.
constexpr double kLeastOwnerAuc = 0.87;
constexpr int kMostScansOfOwner = 12;  ///< On average. Larger sets are sites or groups.

}  // namespace cohortex
