// The names in the folder of a batch.
#pragma once

#include "core/engine/base/errors.h"
#include "core/formats/files/result_folder.h"

#include <map>
#include <string>
#include <vector>

namespace swarmseg {

inline constexpr const char* areasName = "areas.csv";
inline constexpr const char* objectsName = "objects.csv";
inline constexpr const char* objectRowsName = ".objects";
inline constexpr const char* labelsName = "labels";
inline constexpr const char* journalName = ".progress";

/// The copy of its recipe: "recipe-ID.json".
inline Path recipeCopyName(const std::string& id)
{
    return "recipe-" + id + ".json";
}

/// Whether a batch keeps it in its folder.
bool isResultOfBatch(const Path& file);

/// The folder holds a table that would be lost. The user may want just that, so they are asked.
class OtherResults : public Failure {
public:
    /// `what` ends "it holds".
    OtherResults(const Path& table, const std::string& what) : Failure("replace", table, "it holds " + what)
    {
    }
};

/// What a batch is about to put into its folder.
struct PlannedFiles {
    std::string recipeKey;
    std::vector<Path> photos;
    std::map<Path, std::string>
        labels; ///< The name for each photo, and the key of all that decides its labels.
    bool writesLabels;
    bool replacesOtherResults;
    bool writesObjects;

    /// The key of the recipe, then a line for each photo.
    std::string originOfTable() const;
};

/// Removes what an earlier batch left that would not be true of this one. Labels that are right stay, asked
/// for or not, and the table stays as long as all labels do. Throws `OtherResults`, or another `Failure`.
void prepareFolder(ResultFolder& results, const PlannedFiles& planned);

} // namespace swarmseg
