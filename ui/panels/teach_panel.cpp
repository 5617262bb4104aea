#include "ui/panels/teach_panel.h"

#include "core/engine/base/text.h"
#include "core/workflows/project/project_photos.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

QPushButton* newTeachButton(const QString& name, const QString& help)
{
    auto* button = new QPushButton;
    button->setObjectName(name);
    button->setToolTip(plainToolTip(help));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::TabFocus); // The keys of the tools must go on working.
    return button;
}

QString nameOfClass(const Project& project, ClassId id)
{
    const auto found = project.classes.lasting.find(id);
    return toQString(
        ShownClass{id, found != project.classes.lasting.end() ? found->second.style : ClassStyle()}.name());
}

} // namespace

TeachPanel::TeachPanel(const Document& document, const Teacher& teacher, Editor& editor,
                       PhotoNavigator& navigator, QWidget* parent)
    : QWidget(parent),
      document_(document),
      teacher_(teacher),
      accuracy_(headingLabel({})),
      advice_(hintLabel()),
      newClass_(newTeachButton("teach-new-class", tr("Add a class, and paint some of it"))),
      start_(newTeachButton(
          "teach-start",
          tr("Take the classes as they are on this photo, so that you need to "
             "paint only what is wrong. Classes that differ only in place or in shade may blend"))),
      next_(newTeachButton("teach-next",
                           tr("Of the photos without strokes, the one that the model is least sure of")))
{
    accuracy_->setObjectName("teach-accuracy");
    advice_->setObjectName("teach-advice");
    advice_->setMinimumHeight(
        3 * fontMetrics().lineSpacing()); // So that the list stays put from stroke to stroke.
    advice_->setAlignment(Qt::AlignTop);
    advice_->setForegroundRole(QPalette::WindowText);
    newClass_->setText(tr("New Class…"));
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{newClass_, start_, next_, accuracy_, advice_}) {
        layout->addWidget(part);
    }
    connect(start_, &QPushButton::clicked, &editor, &Editor::teachFromClasses);
    connect(next_, &QPushButton::clicked, this, [this, &navigator] {
        navigator.turnTo(teacher_.nextPhoto().value_or(document_.project().photoIndex));
    });
    connect(&teacher_, &Teacher::changed, this, &TeachPanel::refresh);
    connect(&document_, &Document::busyChanged, this, &TeachPanel::refresh);
}

void TeachPanel::setNewClassAction(QAction* action)
{
    connect(newClass_, &QPushButton::clicked, action, &QAction::trigger);
}

QString TeachPanel::advice() const
{
    const Project& project = document_.project();
    if (project.settings.find<Teaching>() == nullptr) {
        return tr("A taught recipe gives these classes. Strokes only correct this photo, until you teach on "
                  "from it.");
    }
    if (!teacher_.obstacle().isEmpty()) {
        return tr("The picture does not follow your strokes, which are kept. %1").arg(teacher_.obstacle());
    }
    if (project.classes.lasting.size() < 2) {
        return tr("Make a class for each thing to tell apart, the backdrop too, and paint a stroke or two of "
                  "each. The rest of the photo follows.");
    }
    const std::set<ClassId> painted = paintedClasses(project);
    for (const auto& [id, each] : project.classes.lasting) {
        if (!painted.contains(id)) {
            return tr("%1 has no strokes yet, so it is found nowhere. Select it in the list, and paint some "
                      "of it.")
                .arg(nameOfClass(project, id));
        }
    }
    constexpr double good = 0.9;
    if (const auto& accuracy = teacher_.accuracy(); accuracy && !accuracy->ofClass.empty()) {
        for (const ClassId each : painted) {
            if (!accuracy->ofClass.contains(each)) {
                return tr("That leaves out %1, which needs strokes in two places to be tested.")
                    .arg(nameOfClass(project, each));
            }
        }
        const auto& [id, right] =
            *std::ranges::min_element(accuracy->ofClass, {}, [](const auto& entry) { return entry.second; });
        if (right < good) {
            return tr("%1 is the weakest, at %2. Paint where it is wrong; the Doubt view shows where to "
                      "look.")
                .arg(nameOfClass(project, id), shownPercent(right));
        }
    }
    return tr("Only strokes are tested, so look over each photo too, and paint what is wrong. The Doubt view "
              "helps.");
}

void TeachPanel::showAccuracy()
{
    const auto& accuracy = teacher_.accuracy();
    const auto mean = accuracy ? accuracy->mean() : std::nullopt;
    const QString unknown = teacher_.learning().busy() ? tr("Learning…") : tr("Testing…");
    const QString untested = accuracy ? tr("Too few strokes to test it yet") : QString();
    QStringList lines{tr("Each stroke is tested by a model that was taught without it. Strokes avoid hard "
                         "places, so the whole photo is less right than this.")};
    for (const auto& [id, right] : accuracy.value_or(HeldOutAccuracy()).ofClass) {
        lines.append(tr("%1: %2").arg(nameOfClass(document_.project(), id), shownPercent(right)));
    }
    const QString without = !accuracy && teacher_.busy() ? unknown : untested;
    accuracy_->setText(mean ? tr("%1 right on held-out strokes").arg(shownPercent(*mean)) : without);
    accuracy_->setToolTip(plainToolTip(lines.join('\n')));
}

void TeachPanel::refresh()
{
    const Project& project = document_.project();
    const auto* taught = project.settings.find<Taught>();
    if (taught == nullptr) {
        return;
    }
    const bool isRecipe = project.settings.find<Teaching>() == nullptr;
    const bool hasModel = !isRecipe && !taught->model->isEmpty();
    Project resting = project;
    resting.setTeaching(false);
    const QString fromRun = resting.settings.find<RegionOptions>() != nullptr ? tr("Start from the Regions")
                                                                              : tr("Start from the Clusters");
    start_->setText(isRecipe ? tr("Teach On from This Photo") : fromRun);
    start_->setVisible(!hasModel);
    start_->setEnabled(!document_.loading() && !teacher_.learning().busy());
    newClass_->setVisible(!isRecipe);

    // The project may have changed a moment before the teacher hears of it.
    const auto next = teacher_.nextPhoto() < photoCount(project) ? teacher_.nextPhoto() : std::nullopt;
    const QString name =
        next ? toQString(escapedText(fileOf(photoAt(project, *next)->photo).filename().native())) : "";
    const QString none =
        teacher_.busy() ? tr("Looking for the Least Sure Photo…") : tr("No Other Photo to Suggest");
    next_->setText(
        next
            ? tr("Go to the Least Sure: %1")
                  .arg(fontMetrics().elidedText(name, Qt::ElideMiddle, next_->width() / 2).replace('&', "&&"))
            : none);
    next_->setEnabled(next.has_value());
    next_->setVisible(hasModel && photoCount(project) > 1);
    accuracy_->setVisible(hasModel);
    showAccuracy();
    advice_->setText(advice());
}

} // namespace swarmseg
