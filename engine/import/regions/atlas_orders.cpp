#include "engine/import/regions/atlas_orders.h"

#include "engine/core/lists.h"

namespace cohortex {
namespace {

constexpr const char* kGlasserLeftFirst = "glasser-360:left-first";
constexpr const char* kGlasserRightFirst = "glasser-360:right-first";
constexpr const char* kDosenbachByNetwork = "dosenbach-160:by-network";

/// Dosenbach's regions, from 1, sorted by his networks, then by name and y, as nilearn gives them by default.
constexpr std::array kDosenbachNumbers = {
    155, 150, 151, 140, 131, 122, 121, 110, 128, 113, 109, 98,  143, 144, 138, 130, 127, 120, 19,  125, 8,   102, 28,
    26,  71,  38,  39,  30,  27,  81,  31,  61,  59,  44,  97,  89,  80,  76,  87,  100, 103, 95,  78,  57,  58,  47,
    40,  33,  25,  18,  14,  134, 5,   124, 117, 84,  91,  72,  63,  4,   146, 141, 136, 137, 92,  115, 111, 108, 93,
    90,  73,  132, 112, 105, 94,  85,  20,  17,  15,  13,  11,  7,   6,   1,   21,  107, 104, 101, 96,  88,  116, 114,
    2,   3,   36,  34,  29,  24,  22,  16,  99,  23,  10,  9,   12,  149, 148, 145, 147, 142, 139, 135, 133, 129, 126,
    118, 119, 106, 160, 158, 159, 157, 156, 153, 154, 152, 123, 43,  35,  45,  32,  55,  56,  48,  77,  74,  75,  69,
    66,  65,  64,  62,  54,  50,  70,  79,  41,  67,  53,  52,  51,  49,  46,  86,  82,  83,  68,  60,  42,  37};

}  // namespace

std::vector<Ambiguity::Choice> atlasOrders() {
    return {{kDosenbachByNetwork, "sorted by network, as nilearn has it"},
            {kGlasserLeftFirst, "left first, as MRtrix3 has it"},
            {kGlasserRightFirst, "right first, as XCP-D has it"}};
}

std::vector<std::string> atlasOrderNames() {
    return convertAll(atlasOrders(), &Ambiguity::Choice::value);
}

Atlas atlasInOrder(const std::string& name) {
    Atlas atlas = builtInAtlas(contains(atlasOrderNames(), name) ? name.substr(0, name.find(':')) : name);
    if (name == kGlasserLeftFirst) {
        std::ranges::rotate(atlas.regions, atlas.regions.begin() + atlas.size() / 2);
    } else if (name == kDosenbachByNetwork) {
        const std::vector<Region> own = atlas.regions;
        std::ranges::transform(kDosenbachNumbers, atlas.regions.begin(), [&](int number) { return own[number - 1]; });
    }
    return atlas;
}

}  // namespace cohortex
