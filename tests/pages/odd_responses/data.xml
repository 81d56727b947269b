<?xml version="1.0"?>
<items><item>One</item></items>
