#include "ui/document/editor.h"

#include "core/image/mask_reader.h"
#include "core/image/photo_reader.h"
#include "core/segmentation/photo_data.h"

#include <QPainter>

namespace swarmseg {
namespace {

Photo withinOutline(const Photo& photo, const QPolygonF& outline)
{
    if (outline.isEmpty()) {
        return photo.within({});
    }
    Raster<std::uint8_t> inside(photo.width(), photo.height());
    QImage image(inside.row(0), photo.width(), photo.height(), photo.width(), QImage::Format_Alpha8);
    image.fill(0);
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    painter.drawPolygon(outline);
    painter.end();
    Photo masked = photo.within(std::move(inside));
    if (masked.countedPixels() == 0) {
        throw Failure("That area holds no pixel of the photo.");
    }
    return masked;
}

} // namespace

class Editor::Step : public QUndoCommand {
public:
    Step(const QString& what, Editor& editor, State before, State after)
        : QUndoCommand(what), editor_(editor), before_(std::move(before)), after_(std::move(after))
    {
    }

    void undo() override { editor_.restore(after_, before_); }
    void redo() override { editor_.restore(before_, after_); }

private:
    Editor& editor_;
    State before_;
    State after_;
};

Editor::Editor(Document& document) : document_(document)
{
    connect(&document_, &Document::opened, this, [this] {
        working_.cancel();
        history_.clear();
    });
    connect(&working_, &Jobs::failed, this, &Editor::failed);
}

bool Editor::canEdit() const
{
    return hasResult() && !document_.runs().selected()->run->hierarchy;
}

bool Editor::hasResult() const
{
    const Contender* selected = document_.runs().selected();
    return selected != nullptr && selected->run && document_.data()->isPhoto();
}

void Editor::editClasses(const QString& what, const std::function<void(Legend&)>& change)
{
    if (canEdit()) {
        const Contender& selected = *document_.runs().selected();
        Legend legend = selected.legend;
        change(legend);
        commit(what,
               [&](State& next) { next.edits = {legend, selected.run->segmentation.clusters, next.edits}; });
    }
}

void Editor::pin(QPoint pixel)
{
    const Color color = document_.data()->picture()->colors().row(pixel.y())[pixel.x()];
    const std::vector<Color>& pins = document_.settings().pins;
    if (std::ranges::count(pins, color) == 0 && pins.size() < Settings::mostPins) {
        commit(tr("pin a colour"), [&](State& next) {
            next.settings.pins.push_back(color);
            next.settings.frozen.reset();
            next.edits.keepApart(color);
        });
    }
}

void Editor::unpinAll()
{
    commit(tr("unpin the colours"), [](State& next) {
        next.settings.pins.clear();
        next.settings.frozen.reset();
    });
}

void Editor::setScale(const std::optional<Scale>& scale)
{
    commit(tr("set the scale"), [&](State& next) { next.scale = scale; });
}

void Editor::setArea(const QPolygonF& outline)
{
    changePhoto(
        [outline](const Photo& photo, const std::stop_token&) { return withinOutline(photo, outline); });
}

void Editor::setArea(const std::filesystem::path& maskFile)
{
    changePhoto([maskFile](const Photo& photo, const std::stop_token& cancel) {
        return withMaskFile(photo, maskFile, cancel);
    });
}

void Editor::changePhoto(const std::function<Photo(const Photo&, const std::stop_token&)>& change)
{
    working_.replace([this, change, data = state().data](const Job& job) {
        job.post([this,
                  changed = std::make_shared<PhotoData>(change(*data->picture(), job.cancel), data->file())] {
            commit(tr("set the area"), [&](State& next) { next.data = changed; });
        });
    });
}

void Editor::useRecipe(const std::function<Recipe()>& read, const std::filesystem::path& photo)
{
    working_.replace([this, read, photo, open = state().data](const Job& job) {
        const Recipe recipe = read();
        std::shared_ptr<const Dataset> data = open;
        if (!photo.empty()) {
            data =
                std::make_shared<PhotoData>(readPhoto(photo, job.cancel, recipe.whiteLevelToRead()), photo);
        } else if (const auto white = open->picture()->whiteLevel();
                   recipe.mse && white && *white != recipe.whiteLevelToRead()) {
            const Photo reread = readPhoto(open->file(), job.cancel, recipe.whiteLevelToRead());
            data = std::make_shared<PhotoData>(reread.withMaskOf(*open->picture()), open->file());
        }
        job.post([this, recipe, data, isNew = !photo.empty()] {
            if (isNew) {
                document_.adopt(data);
            }
            const bool wasSaved = history_.isClean();
            commit(tr("use the recipe"), [&](State& next) {
                next = {data, recipe.settingsFor(*data->picture()), recipe.edits(), recipe.scale};
            });
            if (wasSaved) {
                history_.setClean();
            }
        });
    });
}

Editor::State Editor::state() const
{
    const Comparison& comparison = document_.runs().comparison();
    return {comparison.data, document_.settings(), comparison.edits, comparison.scale};
}

/// Only what the step changed, so that undoing a name keeps a k that was chosen since.
void Editor::restore(const State& from, const State& to)
{
    document_.runs().setEdits(to.edits, to.scale);
    if (from.data != to.data) {
        document_.replaceData(to.data);
    }
    if (from.settings != to.settings) {
        Settings settings = from.settings.frozen || to.settings.frozen ? to.settings : document_.settings();
        settings.pins = to.settings.pins;
        document_.setSettings(settings);
    }
}

void Editor::commit(const QString& what, const std::function<void(State&)>& change)
{
    State next = state();
    change(next);
    history_.push(new Step(what, *this, state(), std::move(next)));
}

} // namespace swarmseg
