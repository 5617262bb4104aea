#include "core/workflows/project/photo_entry.h"

namespace swarmseg {

void dropSpentStrokes(CorrectionsByPage& corrections)
{
    std::erase_if(corrections, [](const auto& ofPage) { return ofPage.second.empty(); });
}

std::vector<Path> filesOf(const PhotoEntries& entries)
{
    std::vector<Path> files;
    for (const Shared<PhotoEntry>& entry : entries) {
        Subject subject = entry->photo;
        std::ranges::transform(linksOf(subject), std::back_inserter(files), &LinkedFile::path);
    }
    return files;
}

} // namespace swarmseg
