#include "core/workflows/exports/search_exports.h"

#include "core/workflows/watching/screening_painter.h"

namespace swarmseg {
namespace {

Animation animationFor(const ExportJob& job)
{
    if (!hasSearches(job.comparison)) {
        throw InvalidSetting("There is no search to animate, since these classes are fixed or taught.");
    }
    return animationOf(screeningOf(job.comparison, job.cancel), job.cancel);
}

void exportAnimation(const Path& file, const ExportJob& job)
{
    Animation animation = animationFor(job);
    animation.draw = [&, draw = animation.draw](int frame) {
        job.onProgress(frame / static_cast<double>(animation.milliseconds.size()));
        return draw(frame);
    };
    writeAnimation(file, animation);
}

std::string diversityText(const ExportJob& job)
{
    return diversityCsv(screeningOf(job.comparison, job.cancel)).file();
}

} // namespace

std::vector<Export> searchExports()
{
    return {
        {.name = "animation",
         .title = "Animation of the search",
         .purpose = "The agents of every run as they move, beside the best picture so far.",
         .needs = Export::Needs::Search,
         .filters = {"GIF (*.gif)", "WebP (*.webp)"},
         .option = "--animation",
         .valueName = "GIF|WEBP",
         .help = "The agents as they search, beside the best picture so far.",
         .drawsText = true,
         .checkName = checkAnimationName,
         .writeUnchecked = exportAnimation,
         .preview =
             [](const ExportJob& job, QSize box) {
                 const Animation animation = animationFor(job);
                 return previewOfImage(animation.draw(static_cast<int>(animation.milliseconds.size()) / 8),
                                       box);
             }},
        asTable<diversityText>(
            {.name = "diversity",
             .title = "Diversity traces",
             .purpose = "How far apart the agents of each swarm lie, generation by generation.",
             .needs = Export::Needs::Search}),
    };
}

} // namespace swarmseg
