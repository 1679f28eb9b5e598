#include "engine/io/binary/matlab_outline.h"

#include "engine/io/binary/numbers.h"

#include <matio.h>
#include <span>

namespace cohortex {
namespace {

bool holdsRealNumbers(const matvar_t& variable) {
    return variable.class_type >= MAT_C_SPARSE && variable.class_type <= MAT_C_UINT64 && !variable.isComplex;
}

/// The cells of a cell array, or the fields of each structure in turn. Any may be null.
std::span<matvar_t* const> membersOf(const matvar_t& container) {
    return {static_cast<matvar_t* const*>(container.data), container.data ? container.nbytes / sizeof(matvar_t*) : 0};
}

void addCellShapes(const matvar_t* cell, Outline& container) {
    if (cell && cell->class_type == MAT_C_CELL) {
        for (const matvar_t* member : membersOf(*cell)) {
            addCellShapes(member, container);
        }
    } else if (cell && holdsRealNumbers(*cell)) {
        container.cells.push_back(shapeOf(*cell));
    }
}

void outlineFields(const std::string& name, const matvar_t& structure, std::vector<Outline>& outlines) {
    const auto members = membersOf(structure);
    char* const* fields = Mat_VarGetStructFieldnames(&structure);
    const std::size_t count = fields ? Mat_VarGetNumberOfFields(const_cast<matvar_t*>(&structure)) : 0;
    for (std::size_t field = 0; field < count && field < members.size(); ++field) {
        const std::string fieldName = name + "." + (fields[field] ? fields[field] : "");
        if (elementCount(shapeOf(structure)) != 1) {
            outlines.push_back({fieldName, shapeOf(structure), true});
            for (std::size_t index = field; index < members.size(); index += count) {
                addCellShapes(members[index], outlines.back());
            }
        } else if (members[field]) {
            outlineMatlab(fieldName, *members[field], outlines);
        }
    }
}

}  // namespace

Outline::Shape shapeOf(const matvar_t& variable) {
    return variable.dims ? Outline::Shape(variable.dims, variable.dims + variable.rank) : Outline::Shape{0, 0};
}

void outlineMatlab(const std::string& name, const matvar_t& variable, std::vector<Outline>& outlines) {
    if (variable.class_type == MAT_C_STRUCT) {
        outlineFields(name, variable, outlines);
    } else if (variable.class_type == MAT_C_CELL) {
        outlines.push_back({name, shapeOf(variable), true});
        addCellShapes(&variable, outlines.back());
    } else if (holdsRealNumbers(variable)) {
        outlines.push_back({name, shapeOf(variable)});
    }
}

}  // namespace cohortex
