// The names in the folder of a batch.
#pragma once

#include "core/engine/base/errors.h"
#include "core/formats/files/result_folder.h"

#include <map>
#include <string>

namespace swarmseg {

inline constexpr const char* areasName = "areas.csv";
inline constexpr const char* labelsName = "labels";
inline constexpr const char* journalName = ".progress";

/// Whether it is one of those three.
bool isResultOfBatch(const Path& file);

/// The folder holds a table that would be lost. The user may want just that, so they are asked.
class OtherRecipe : public Failure {
public:
    explicit OtherRecipe(const Path& table)
        : Failure("replace", table, "it holds the areas of another recipe")
    {
    }
};

/// What a batch is about to put into its folder.
struct PlannedFiles {
    std::string recipeKey;
    std::map<Path, std::string>
        labels; ///< The name for each photo, and the key of all that decides its labels.
    bool writesLabels;
    bool replacesOtherRecipe;
};

/// Removes what an earlier batch left that would not be true of this one. Labels that are right stay, asked
/// for or not, and the table stays as long as all labels do. Throws `OtherRecipe`, or another `Failure`.
void prepareFolder(ResultFolder& results, const PlannedFiles& planned);

} // namespace swarmseg
