#include "core/workflows/project/subject.h"

#include "core/formats/tables/table_reader.h"

#include <algorithm>

namespace swarmseg {

bool samePixels(const std::vector<Area>& first, const std::vector<Area>& second)
{
    return std::ranges::equal(first, second, [](const Area& a, const Area& b) {
        return a.shape == b.shape && a.excluded == b.excluded;
    });
}

Subject subjectOf(const LinkedFile& file, const TableOptions& options)
{
    return isTableName(file.path) ? Subject(ProjectTable{file, options}) : ProjectPhoto{file};
}

Path fileOf(const Subject& subject)
{
    if (const auto* table = std::get_if<ProjectTable>(&subject)) {
        return table->file.path;
    }
    const auto* photo = std::get_if<ProjectPhoto>(&subject);
    const auto* file = photo != nullptr ? std::get_if<LinkedFile>(&photo->source) : nullptr;
    return file != nullptr ? file->path : Path();
}

std::vector<LinkedFile*> linksOf(Subject& subject)
{
    std::vector<LinkedFile*> links;
    if (auto* table = std::get_if<ProjectTable>(&subject)) {
        links.push_back(&table->file);
    }
    if (auto* photo = std::get_if<ProjectPhoto>(&subject)) {
        links.push_back(std::get_if<LinkedFile>(&photo->source));
        for (std::vector<Area>* areas : {&photo->areas, &photo->searchedAreas}) {
            for (Area& area : *areas) {
                links.push_back(std::get_if<LinkedFile>(&area.shape));
            }
        }
        for (LinkedFile& truth : photo->truths) {
            links.push_back(&truth);
        }
    }
    std::erase(links, nullptr);
    return links;
}

} // namespace swarmseg
