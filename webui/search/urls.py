from django.urls import path

from webui.search import compare, front_page, pronounce_page, rhyme_page, sound_pages

urlpatterns = [
    path("", front_page.home, name="home"),
    path("words", sound_pages.words, name="words"),
    path("phrases", sound_pages.phrases, name="phrases"),
    path("lines", sound_pages.lines, name="lines"),
    path("rhymes", rhyme_page.rhymes, name="rhymes"),
    path("compare", compare.comparison, name="compare"),
    path("pronounce", pronounce_page.pronounce, name="pronounce"),
    path("pronounce.wav", pronounce_page.hear, name="hear"),
]
